//! Writing down what a cartridge prints.

use std::{
    fs::{self, File},
    io::{self, Write},
};

use multicart_engine::{limits::MIB, system::Log};

use crate::os::files::spelled;

/// Once a log's file passes 1 MiB it becomes `NAME.old` and starts afresh, so a chatty game cannot fill the disk.
pub struct LogWriter(pub Log);

impl Write for LogWriter {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &self.0 {
            Log::File(path) => {
                let path = &*spelled(path);
                match fs::metadata(path) {
                    Ok(old) if old.len() > MIB as u64 => fs::rename(path, path.with_extension("old"))?,
                    Ok(_) => {}
                    Err(_) => path.parent().map_or(Ok(()), fs::create_dir_all)?,
                }
                File::options().create(true).append(true).open(path)?.write(bytes)
            }
            Log::Terminal => io::stderr().write(bytes),
            Log::Nowhere => Ok(bytes.len()),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
