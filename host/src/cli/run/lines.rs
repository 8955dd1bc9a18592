//! Reading a play script line by line, from a file or a pipe.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use encoding_rs_io::DecodeReaderBytes;
use multicart_engine::{
    limits::{MIB, SCRIPT_LINE},
    script::Instruction,
};
use multicart_sdk::Player;

use super::RunArgs;

impl RunArgs {
    /// Each line is carried out before the next is read, so that a program can play through a pipe.
    pub(super) fn each_line(
        &self,
        own: Player,
        mut carry_out: impl FnMut(&Instruction) -> Result<()>,
    ) -> Result<()> {
        let (name, source): (_, Box<dyn Read>) =
            match self.script.as_ref().filter(|path| *path != Path::new("-")) {
                Some(path) => {
                    let file =
                        File::open(path).with_context(|| format!("{} cannot be read", path.display()))?;
                    (path.display().to_string(), Box::new(file))
                }
                None => ("the script".to_owned(), Box::new(io::stdin().lock())),
            };
        let mut source = BufReader::new(DecodeReaderBytes::new(source)).bytes();
        let mut after_return = false;
        for number in 1.. {
            let line = next_line(&mut source, &mut after_return);
            let Some(bytes) = line.with_context(|| format!("{name} cannot be read"))? else { break };
            if bytes.len() > SCRIPT_LINE {
                bail!("{name}, line {number}: it is over the limit of {} MiB", SCRIPT_LINE / MIB)
            }
            let text = String::from_utf8_lossy(&bytes);
            let done = Instruction::parse_for(own, &text)
                .map_err(anyhow::Error::new)
                .and_then(|line| line.iter().try_for_each(&mut carry_out));
            done.with_context(|| {
                format!("{name}, line {number} ({})", text.trim().chars().take(40).collect::<String>())
            })?;
        }
        Ok(())
    }
}

/// A line that ends in LF, CR LF or CR, or as much of one as is over the limit. After a CR it does not wait to see
/// whether an LF follows, since a program at the other end of a pipe may be waiting for its answer.
fn next_line(
    source: impl Iterator<Item = io::Result<u8>>,
    after_return: &mut bool,
) -> io::Result<Option<Vec<u8>>> {
    let mut line = Vec::new();
    for byte in source {
        let byte = byte?;
        match (byte, std::mem::replace(after_return, byte == b'\r')) {
            (b'\n', true) => {}
            (b'\n' | b'\r', _) => return Ok(Some(line)),
            _ if line.len() > SCRIPT_LINE => break,
            _ => line.push(byte),
        }
    }
    Ok(Some(line).filter(|line| !line.is_empty()))
}
