use symphonia::core::{checksum::Crc32, io::Monitor};

use super::*;
use crate::limits::{RECORDING_HEADER, RECORDING_TAGS};

/// The numbers that WAV files have for these.
const INT: u16 = 1;
const FLOAT: u16 = 3;

pub fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    [name, &(body.len() as u32).to_le_bytes()[..], body, &[0][..body.len() % 2]].concat()
}

/// A quarter of a second of 440 Hz at half of full scale, in the first channel only. The samples start at byte 44.
pub fn wav(rate: u32, channels: u16, bits: u16, encoding: u16) -> Vec<u8> {
    let (width, mut data) = (bits / 8, Vec::new());
    for at in 0..rate / 4 {
        let sample = 0.5 * (std::f32::consts::TAU * 440.0 * at as f32 / rate as f32).sin();
        for sample in (0..channels).map(|channel| if channel == 0 { sample } else { 0.0 }) {
            match (encoding, bits) {
                (FLOAT, 32) => data.extend(sample.to_le_bytes()),
                (FLOAT, _) => data.extend(f64::from(sample).to_le_bytes()),
                (_, 8) => data.push((128.0 + sample * 128.0) as u8),
                _ => data.extend(&((sample * 31_f32.exp2()) as i32).to_le_bytes()[4 - usize::from(width)..]),
            }
        }
    }
    let format = [encoding, channels, rate as u16, (rate >> 16) as u16, 0, 0, channels * width, bits];
    let chunks = [chunk(b"fmt ", format.map(u16::to_le_bytes).as_flattened()), chunk(b"data", &data)];
    chunk(b"RIFF", &[&b"WAVE"[..], &chunks.concat()].concat())
}

/// A file with a range of bytes replaced.
pub fn spliced(file: &[u8], range: std::ops::Range<usize>, new: &[u8]) -> Vec<u8> {
    [&file[..range.start], new, &file[range.end..]].concat()
}

/// The Ogg file with bytes written over it at an offset from a marker, and its checksums right.
fn ogg_with(marker: &[u8], offset: usize, new: &[u8]) -> Vec<u8> {
    let places =
        |marker: &[u8]| (0..OGG.len()).filter(|&at| OGG[at..].starts_with(marker)).collect::<Vec<_>>();
    let at = places(marker)[0] + offset;
    let (mut file, mut pages) = (spliced(OGG, at..at + new.len(), new), places(b"OggS"));
    pages.push(OGG.len());
    for &[start, end] in pages.array_windows() {
        let (page, mut checksum) = (&mut file[start..end], Crc32::new(0));
        page[22..26].fill(0);
        checksum.process_buf_bytes(page);
        page[22..26].copy_from_slice(&checksum.crc().to_le_bytes());
    }
    file
}

fn once(file: &[u8], seconds: f32) -> Vec<Frame> {
    render(&Clip::open("a.wav", file.to_vec()).unwrap(), Looping::Once, frames(seconds))
}

#[test]
fn a_wav_keeps_its_pitch_level_and_length_in_any_format() {
    for (rate, channels, bits, format) in [
        (8000, 1, 8, INT),
        (44_100, 2, 16, INT),
        (96_000, 6, 24, INT),
        (48_000, 1, 32, FLOAT),
        (22_050, 2, 64, FLOAT),
        (8000, 40, 16, INT),
    ] {
        let clip = Clip::open("a.WAV", wav(rate, channels, bits, format)).unwrap();
        let played = render(&clip, Looping::Once, frames(0.3));
        let (sound, after) = (&played[..frames(0.25)], &played[frames(0.251)..]);
        assert!((strength(&side(sound, 0), 440.0) - 0.5).abs() < 0.02, "{rate} Hz");
        assert_eq!(peak(&side(sound, 1)) > 0.0, channels == 1, "only mono goes to both ears");
        assert_eq!(peak(after.as_flattened()), 0.0);
    }
}

#[test]
fn a_wav_loops_without_a_seam() {
    let clip = Clip::open("a.wav", wav(44_100, 1, 16, INT)).unwrap();
    let samples = side(&render(&clip, Looping::Forever, frames(0.6)), 0);
    assert!(strength(&samples, 440.0) > 0.499);
    assert!(steepest(&samples) < 0.03);
}

#[test]
fn an_ogg_keeps_its_channels_apart_and_loops_at_its_exact_length() {
    let played = render(&Clip::open("a.ogg", OGG.into()).unwrap(), Looping::Forever, frames(2.25));
    let across_the_seam = &played[frames(1.75)..];
    for (ear, own, other) in [(0, 440.0, 660.0), (1, 660.0, 440.0)] {
        assert!(strength(&side(across_the_seam, ear), own) > 0.45);
        assert!(strength(&side(across_the_seam, ear), other) < 0.05);
    }
}

#[test]
fn samples_that_are_not_numbers_are_silence() {
    let mut file = wav(48_000, 1, 32, FLOAT);
    let end = file.len();
    file[end - 400..].fill(0xff);
    let played = render(&Clip::open("a.wav", file).unwrap(), Looping::Once, frames(0.3));
    assert!(peak(played.as_flattened()) < 0.51);
}

#[test]
fn a_damaged_recording_is_refused_with_the_reason() {
    let whole = wav(8000, 1, 16, INT);
    let huge_codebook = ogg_with(b"\x05vorbis", 11, &[32, 0, 0, 0, 2]);
    assert_eq!(check_sound("a.wav", &whole), Ok(()));
    assert_eq!(check_sound("a.ogg", OGG), Ok(()));
    for (bytes, expected) in [
        (&b""[..], "not a WAV, Ogg Vorbis, FLAC or MP3 file"),
        (&whole[..1000], "cut short"),
        (&wav(1, 1, 16, INT), "holds no sound"),
        (&wav(800_000, 1, 8, INT), "sample rate"),
        (&OGG[..OGG.len() - 100], "cut short"),
        (&ogg_with(b"\x01vorbis", 0, b"OpusHead"), "not supported"),
        (&ogg_with(b"\x05vorbis", 11, &[0xff; 5]), "damaged"),
        (&fixture!("440.flac")[..fixture!("440.flac").len() - 300], "cut short"),
        (&huge_codebook, "too large"),
    ] {
        let error = check_sound("a.ogg", bytes).unwrap_err().to_string();
        assert!(error.contains(expected), "{expected}: {error}");
    }
}

#[test]
fn damaged_comments_do_not_stop_an_ogg() {
    assert_eq!(check_sound("a.ogg", &ogg_with(b"\x03vorbis", 7, &[0xff; 12])), Ok(()));
}

#[test]
fn compressed_music_keeps_its_pitch_and_level_and_loops_on_the_exact_sample() {
    for (name, file) in [
        ("a.flac", fixture!("440.flac")),
        ("a.ogg", fixture!("440.ogg")),
        ("a.MP3", fixture!("440.mp3")),
        ("ms.wav", fixture!("440-ms-adpcm.wav")),
        ("ima.wav", fixture!("440-ima-adpcm.wav")),
    ] {
        assert_eq!(check_sound(name, file), Ok(()), "{name}");
        let played =
            side(&render(&Clip::open(name, file.to_vec()).unwrap(), Looping::Forever, frames(2.5)), 0);
        assert!((strength(&played[frames(0.5)..frames(1.5)], 440.0) - 0.5).abs() < 0.04, "{name}");
        let (first, second) = (&played[100..frames(1.0)], &played[frames(1.0) + 100..]);
        assert!(first.iter().zip(second).all(|(first, second)| (first - second).abs() < 1e-3), "{name}");
    }
}

#[test]
fn a_wav_sounds_the_same_however_its_header_was_written() {
    let clean = wav(8000, 1, 16, INT);
    let with_chunk = |chunk: &[u8]| spliced(&clean, 12..12, chunk);
    let with_lengths = |riff: u32, data: u32| {
        spliced(&spliced(&clean, 4..8, &riff.to_le_bytes()), 40..44, &data.to_le_bytes())
    };
    let mut big_endian = spliced(&clean, 0..4, b"RIFX");
    let fields = [4..8, 16..20, 20..22, 22..24, 24..28, 28..32, 32..34, 34..36, 40..44];
    fields
        .into_iter()
        .chain((44..clean.len()).step_by(2).map(|at| at..at + 2))
        .for_each(|field| big_endian[field].reverse());
    let sizes = chunk(b"ds64", [0, 4000, 2000].map(u64::to_le_bytes).as_flattened());
    let tags = chunk(b"LIST", b"INFOINAM\xff\xff\0\0");
    for (form, file) in [
        ("an odd chunk", with_chunk(&chunk(b"bext", &[7; 603]))),
        ("an odd chunk with no padding", with_chunk(&chunk(b"bext", &[7; 603])[..611])),
        ("a malformed tag", with_chunk(&tags)),
        ("tags at the end", [&clean[..], &tags].concat()),
        ("piped by ffmpeg", with_lengths(u32::MAX, u32::MAX)),
        ("piped by sox", with_lengths(0x7fff_f024, 0x7fff_f000)),
        ("no outer length", with_lengths(0, 4000)),
        ("the format last", [&clean[..12], &clean[36..], &clean[12..36]].concat()),
        (
            "a longer format",
            spliced(&clean, 12..36, &chunk(b"fmt ", &[&clean[20..36], &[2, 0, 9, 9]].concat())),
        ),
        ("12 bits in 16", spliced(&clean, 34..35, &[12])),
        ("big-endian", big_endian),
        (
            "64-bit",
            [&b"RF64\xff\xff\xff\xffWAVE"[..], &sizes, &with_lengths(0, u32::MAX)[12..], &tags].concat(),
        ),
    ] {
        assert_eq!(check_sound("a.wav", &file), Ok(()), "{form}");
        assert!(once(&file, 0.3) == once(&clean, 0.3), "{form}");
    }
}

#[test]
fn samples_of_24_bits_in_four_bytes_keep_their_level() {
    let packed = wav(8000, 1, 24, INT);
    let samples: Vec<_> =
        packed[44..].chunks(3).flat_map(|bytes| [bytes[0], bytes[1], bytes[2], 0]).collect();
    let header = spliced(&wav(8000, 1, 32, INT)[..44], 34..35, &[24]);
    assert!(once(&[header, samples].concat(), 0.3) == once(&packed, 0.3));
}

#[test]
fn a_wav_that_is_cut_short_plays_as_far_as_it_goes() {
    let whole = wav(48_000, 1, 16, INT);
    assert!(once(&whole[..44 + 2 * frames(0.2)], 0.19) == once(&whole, 0.19));
}

#[test]
fn what_is_not_supported_is_not_called_damaged() {
    let gsm = spliced(&wav(8000, 1, 16, INT), 20..21, &[0x31]);
    for (name, file, expected) in [
        ("a.ogg", fixture!("440.opus"), "Opus sound is not supported"),
        ("a.wav", &gsm, "GSM sound is not supported"),
        ("a.mp3", b"\0\0\0\x1cftypM4A ", "its format is not supported"),
        ("theme.mid", b"theme.mid", "a .mid file is not supported"),
    ] {
        let error = check_sound(name, file).unwrap_err().to_string();
        assert!(error.contains(expected), "{expected}: {error}");
    }
}

#[test]
fn tags_cannot_cost_more_than_their_limits() {
    // The first block of a FLAC file ends at byte 42.
    let with_block = |kind: u8, body: &[u8]| {
        let header = (u32::from(kind) << 24 | body.len() as u32).to_be_bytes();
        check_sound("a.flac", &spliced(fixture!("440.flac"), 42..42, &[&header[..], body].concat()))
    };
    assert_eq!(with_block(1, &vec![0; RECORDING_HEADER / 2]), Ok(()));
    assert_eq!(with_block(1, &vec![0; RECORDING_HEADER * 3 / 2]), Err(SoundError::LargeHeader));
    let tags =
        |count: usize| [&[0; 4][..], &(count as u32).to_le_bytes(), &b"\x03\0\0\0a=b".repeat(count)].concat();
    assert_eq!(with_block(4, &tags(100)), Ok(()));
    assert_eq!(with_block(4, &tags(RECORDING_TAGS + 1)), Err(SoundError::ManyTags));
}

#[test]
fn a_page_that_fails_its_checksum_is_passed_over_in_play_and_reported_by_a_check() {
    let at = fixture!("440.ogg").len() - 1000;
    let file = spliced(fixture!("440.ogg"), at..at + 4, b"????");
    assert!(peak(once(&file, 1.0).as_flattened()) > 0.4);
    assert!(matches!(check_sound("a.ogg", &file), Err(SoundError::Damaged(_))));
}

#[test]
fn any_mutation_of_a_recording_plays_or_is_refused() {
    let (plain, adpcm) = (wav(800, 2, 16, INT), fixture!("440-ms-adpcm.wav"));
    let samples = [&plain[..], &adpcm[..400], fixture!("440.flac"), fixture!("440.mp3"), fixture!("440.ogg")];
    let verdicts: Vec<_> =
        crate::mutation::mutants(&samples, 400).map(|file| check_sound("a.wav", &file).is_ok()).collect();
    assert!(verdicts.contains(&true) && verdicts.contains(&false));
}
