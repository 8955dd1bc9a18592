//! The functions that WASM-4 offers a game.

use serde::{Deserialize, Serialize};

use crate::{
    disk::DISK_SIZE,
    error::Crash,
    framebuffer::{Blit, Framebuffer},
    memory::{c_string, span, utf16},
    tone::{Channels, ToneCall},
    trace,
};

/// What those functions reach besides the memory.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Peripherals {
    #[serde(with = "serde_bytes")]
    pub disk: Vec<u8>,
    /// Whether the game has written the disk since the console was last given it.
    pub disk_written: bool,
    pub channels: Channels,
}

/// A call's arguments, and zeros after them.
pub type CallArguments = [i32; 9];

/// Gives the call's result, or 0 if it has none.
pub type Import = fn(&mut [u8], &mut Peripherals, &CallArguments) -> Result<i32, Crash>;

/// The function that a game imports by this name.
pub fn find(name: &str) -> Option<Import> {
    Some(match name {
        "hline" => {
            |memory, _, arguments| draw(memory, arguments, |it, [x, y, length, ..]| it.hline(x, y, length))
        }
        "vline" => {
            |memory, _, arguments| draw(memory, arguments, |it, [x, y, length, ..]| it.vline(x, y, length))
        }
        "line" => {
            |memory, _, arguments| draw(memory, arguments, |it, [x, y, u, v, ..]| it.line((x, y), (u, v)))
        }
        "rect" => |memory, _, arguments| draw(memory, arguments, |it, [x, y, w, h, ..]| it.rect(x, y, w, h)),
        "oval" => |memory, _, arguments| draw(memory, arguments, |it, [x, y, w, h, ..]| it.oval(x, y, w, h)),
        "blit" => |memory, _, &[sprite, x, y, width, height, flags, ..]| {
            blit(memory, &[sprite, x, y, width, height, 0, 0, width, flags])
        },
        "blitSub" => |memory, _, arguments| blit(memory, arguments),
        "text" => {
            |memory, _, &[start, x, y, ..]| text(latin1(&memory[c_string(memory, start)?]), memory, x, y)
        }
        // Despite their names, these two take one byte or one 16-bit unit for each letter.
        "textUtf8" => {
            |memory, _, &[start, length, x, y, ..]| text(latin1(&memory[span(start, length)?]), memory, x, y)
        }
        "textUtf16" => {
            |memory, _, &[start, length, x, y, ..]| text(utf16(&memory[span(start, length)?]), memory, x, y)
        }
        "tone" => tone,
        "diskr" => read_disk,
        "diskw" => write_disk,
        "trace" => |memory, _, &[start, ..]| log(&String::from_utf8_lossy(&memory[c_string(memory, start)?])),
        "traceUtf8" => {
            |memory, _, &[start, length, ..]| log(&String::from_utf8_lossy(&memory[span(start, length)?]))
        }
        "traceUtf16" => |memory, _, &[start, length, ..]| {
            log(&String::from_utf16_lossy(&utf16(&memory[span(start, length)?])))
        },
        "tracef" => |memory, _, &[format, arguments, ..]| log(&trace::formatted(memory, format, arguments)?),
        _ => return None,
    })
}

fn log(line: &str) -> Result<i32, Crash> {
    multicart_sdk::runner::log(line);
    Ok(0)
}

fn draw(
    memory: &mut [u8],
    arguments: &CallArguments,
    shape: impl FnOnce(&mut Framebuffer, [i64; 9]),
) -> Result<i32, Crash> {
    shape(&mut Framebuffer::new(memory), arguments.map(i64::from));
    Ok(0)
}

fn blit(memory: &mut [u8], arguments: &CallArguments) -> Result<i32, Crash> {
    let address = span(arguments[0], 0)?.start;
    draw(memory, arguments, |framebuffer, [_, x, y, width, height, source_x, source_y, stride, flags]| {
        framebuffer.blit(
            &Blit { address, size: (width, height), source: (source_x, source_y), stride, flags },
            x,
            y,
        );
    })
}

fn latin1(bytes: &[u8]) -> Vec<u16> {
    bytes.iter().copied().map(u16::from).collect()
}

fn text(codes: Vec<u16>, memory: &mut [u8], x: i32, y: i32) -> Result<i32, Crash> {
    Framebuffer::new(memory).text(&codes, x.into(), y.into());
    Ok(0)
}

fn tone(_: &mut [u8], peripherals: &mut Peripherals, arguments: &CallArguments) -> Result<i32, Crash> {
    let [frequency, duration, volume, flags, ..] = arguments.map(i32::cast_unsigned);
    peripherals.channels.queue(ToneCall { frequency, duration, volume, flags });
    Ok(0)
}

fn read_disk(memory: &mut [u8], it: &mut Peripherals, &[to, size, ..]: &CallArguments) -> Result<i32, Crash> {
    let size = it.disk.len().min(size as u32 as usize);
    memory[span(to, size as i32)?].copy_from_slice(&it.disk[..size]);
    Ok(size as i32)
}

fn write_disk(
    memory: &mut [u8],
    it: &mut Peripherals,
    &[from, size, ..]: &CallArguments,
) -> Result<i32, Crash> {
    let size = DISK_SIZE.min(size as u32 as usize) as i32;
    (it.disk, it.disk_written) = (memory[span(from, size)?].to_vec(), true);
    Ok(size)
}
