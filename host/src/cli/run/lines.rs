//! Reading a play script line by line, from a file or a pipe.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
};

use anyhow::{Context, Result, bail};
use multicart_engine::{
    limits::{MIB, SCRIPT_LINE},
    script::Instruction,
};
use multicart_sdk::Player;

use super::Run;

impl Run {
    /// Each line is carried out before the next is read, so that a program can play through a pipe.
    pub(super) fn each_line(
        &self,
        own: Player,
        mut carry_out: impl FnMut(&Instruction) -> Result<()>,
    ) -> Result<()> {
        let (name, mut source): (_, Box<dyn BufRead>) =
            match self.script.as_ref().filter(|path| *path != Path::new("-")) {
                Some(path) => {
                    let file =
                        File::open(path).with_context(|| format!("{} cannot be read", path.display()))?;
                    (path.display().to_string(), Box::new(BufReader::new(file)))
                }
                None => ("the script".to_owned(), Box::new(io::stdin().lock())),
            };
        for number in 1.. {
            let mut bytes = Vec::new();
            let read = source.by_ref().take(SCRIPT_LINE as u64 + 1).read_until(b'\n', &mut bytes);
            match read.with_context(|| format!("{name} cannot be read"))? {
                0 => break,
                length if length > SCRIPT_LINE => {
                    bail!("{name}, line {number}: it is over the limit of {} MiB", SCRIPT_LINE / MIB)
                }
                _ => {}
            }
            let text = String::from_utf8_lossy(&bytes);
            let done = Instruction::parse_for(own, &text)
                .map_err(anyhow::Error::msg)
                .and_then(|line| line.iter().try_for_each(&mut carry_out));
            done.with_context(|| {
                format!("{name}, line {number} ({})", text.trim().chars().take(40).collect::<String>())
            })?;
        }
        Ok(())
    }
}
