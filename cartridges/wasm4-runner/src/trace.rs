//! The lines that a game traces.

use crate::{error::Crash, memory};

/// The line of a call to `tracef`. Its arguments lie one after another, each aligned to its size, as C passes them.
pub fn formatted(memory: &[u8], format: i32, mut arguments: i32) -> Result<String, Crash> {
    let mut take = |size: i32| {
        let start = arguments.saturating_add(size - 1) & -size;
        arguments = start.saturating_add(size);
        let bytes = &memory[memory::span(start, size)?];
        Ok::<_, Crash>(bytes.iter().rev().fold(0, |number, byte| number << 8 | u64::from(*byte)))
    };
    let (mut line, mut format) = (Vec::new(), memory[memory::c_string(memory, format)?].iter());
    while let Some(&byte) = format.next() {
        if byte != b'%' {
            line.push(byte);
            continue;
        }
        match format.next() {
            Some(b'c') => line.push(take(4)? as u8),
            Some(b'd') => line.extend((take(4)? as i32).to_string().bytes()),
            Some(b'x') => line.extend(format!("{:x}", take(4)?).bytes()),
            Some(b'f') => line.extend(f64::from_bits(take(8)?).to_string().bytes()),
            Some(b's') => line.extend(&memory[memory::c_string(memory, take(4)? as i32)?]),
            Some(b'%') | None => line.push(b'%'),
            Some(&other) => line.extend([b'%', other]),
        }
    }
    Ok(String::from_utf8_lossy(&line).into_owned())
}
