//! Where what a cartridge prints ends up.

use std::{
    fs::{self, File},
    io::{self, Write},
    path::PathBuf,
};

use super::Home;
use crate::limits::MIB;

#[derive(Debug, Clone)]
pub enum Log {
    /// Once it passes 1 MiB it becomes `NAME.old` and starts afresh, so a chatty game cannot fill the disk.
    File(PathBuf),
    /// Standard error.
    Terminal,
    Nowhere,
}

impl Log {
    /// The log of one game.
    pub fn of(home: &Home, id: &str) -> Self {
        Self::File(home.logs().join(format!("{id}.log")))
    }
}

impl Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match self {
            Self::File(path) => {
                match fs::metadata(&path) {
                    Ok(old) if old.len() > MIB as u64 => fs::rename(&path, path.with_extension("old"))?,
                    Ok(_) => {}
                    Err(_) => path.parent().map_or(Ok(()), fs::create_dir_all)?,
                }
                File::options().create(true).append(true).open(path)?.write(bytes)
            }
            Self::Terminal => io::stderr().write(bytes),
            Self::Nowhere => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
