use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use ogg::{PacketReader, PacketWriteEndInfo, PacketWriter};

use super::*;

/// A quarter of a second of 440 Hz at half of full scale, in the first channel only.
fn wav(sample_rate: u32, channels: u16, bits_per_sample: u16, sample_format: SampleFormat) -> Vec<u8> {
    let mut file = Cursor::new(Vec::new());
    let spec = WavSpec { channels, sample_rate, bits_per_sample, sample_format };
    let mut writer = WavWriter::new(&mut file, spec).unwrap();
    for at in 0..sample_rate / 4 {
        let sample = 0.5 * (std::f32::consts::TAU * 440.0 * at as f32 / sample_rate as f32).sin();
        for sample in (0..channels).map(|channel| if channel == 0 { sample } else { 0.0 }) {
            match sample_format {
                SampleFormat::Float => writer.write_sample(sample),
                SampleFormat::Int => {
                    writer.write_sample((sample * f32::from(bits_per_sample - 1).exp2()) as i32)
                }
            }
            .unwrap();
        }
    }
    writer.finalize().unwrap();
    file.into_inner()
}

/// The Ogg file with one packet changed, and its checksums right.
fn ogg_with(packet: usize, change: impl Fn(&mut Vec<u8>)) -> Vec<u8> {
    let (mut reader, mut writer) = (PacketReader::new(Cursor::new(OGG)), PacketWriter::new(Vec::new()));
    for (number, mut read) in std::iter::from_fn(|| reader.read_packet().unwrap()).enumerate() {
        let end =
            if read.last_in_stream() { PacketWriteEndInfo::EndStream } else { PacketWriteEndInfo::EndPage };
        let (stream, position) = (read.stream_serial(), read.absgp_page());
        if number == packet {
            change(&mut read.data);
        }
        writer.write_packet(read.data.into(), stream, end, position).unwrap();
    }
    writer.into_inner()
}

#[test]
fn a_wav_keeps_its_pitch_level_and_length_in_any_format() {
    use SampleFormat::{Float, Int};
    for (rate, channels, bits, format) in
        [(8000, 1, 8, Int), (44_100, 2, 16, Int), (96_000, 6, 24, Int), (48_000, 1, 32, Float)]
    {
        let clip = Clip::open("a.WAV", wav(rate, channels, bits, format)).unwrap();
        let played = render(&clip, Repeat::Once, frames(0.3));
        let (sound, after) = (&played[..frames(0.25)], &played[frames(0.251)..]);
        assert!((strength(&side(sound, 0), 440.0) - 0.5).abs() < 0.02, "{rate} Hz");
        assert_eq!(peak(&side(sound, 1)) > 0.0, channels == 1, "only mono goes to both ears");
        assert_eq!(peak(after.as_flattened()), 0.0);
    }
}

#[test]
fn a_wav_loops_without_a_seam() {
    let clip = Clip::open("a.wav", wav(44_100, 1, 16, SampleFormat::Int)).unwrap();
    let samples = side(&render(&clip, Repeat::Forever, frames(0.6)), 0);
    assert!(strength(&samples, 440.0) > 0.499);
    assert!(steepest(&samples) < 0.03);
}

#[test]
fn an_ogg_keeps_its_channels_apart_and_loops_at_its_exact_length() {
    let played = render(&Clip::open("a.ogg", OGG.into()).unwrap(), Repeat::Forever, frames(2.25));
    let across_the_seam = &played[frames(1.75)..];
    for (ear, own, other) in [(0, 440.0, 660.0), (1, 660.0, 440.0)] {
        assert!(strength(&side(across_the_seam, ear), own) > 0.45);
        assert!(strength(&side(across_the_seam, ear), other) < 0.05);
    }
}

#[test]
fn samples_that_are_not_numbers_are_silence() {
    let mut file = wav(48_000, 1, 32, SampleFormat::Float);
    let end = file.len();
    file[end - 400..].fill(0xff);
    let played = render(&Clip::open("a.wav", file).unwrap(), Repeat::Once, frames(0.3));
    assert!(peak(played.as_flattened()) < 0.51);
}

#[test]
fn a_damaged_recording_is_refused_with_the_reason() {
    let whole = wav(8000, 1, 16, SampleFormat::Int);
    let huge_codebook = ogg_with(2, |setup| setup[11..16].fill(0xff));
    assert_eq!(check_sound("a.wav", &whole), Ok(()));
    assert_eq!(check_sound("a.ogg", OGG), Ok(()));
    for (bytes, expected) in [
        (&b""[..], "neither a WAV nor an Ogg"),
        (&whole[..1000], "cut short"),
        (&wav(1, 1, 16, SampleFormat::Int), "holds no sound"),
        (&wav(800_000, 1, 8, SampleFormat::Int), "sample rate"),
        (&OGG[..OGG.len() - 100], "cut short"),
        (&ogg_with(0, |ident| ident[..8].copy_from_slice(b"OpusHead")), "does not hold Vorbis"),
        (&huge_codebook, "too large"),
    ] {
        let error = check_sound("a.ogg", bytes).unwrap_err().to_string();
        assert!(error.contains(expected), "{error}");
    }
}

#[test]
fn damaged_comments_do_not_stop_an_ogg() {
    assert_eq!(check_sound("a.ogg", &ogg_with(1, |comments| comments[7..].fill(0xff))), Ok(()));
}
