//! Writing a site as a folder or a zip, and destroying nothing but an earlier export.

use std::{
    fs,
    io::{self, Cursor, ErrorKind, Write},
    path::Path,
};

use zip::{DateTime, ZipWriter, write::SimpleFileOptions};

use super::{ExportError, Site, site::INDEX};
use crate::{
    catalog::site::{PARTS, is_zip},
    system::disk,
};

/// In the head of the player's `index.html`.
const SIGNATURE: &str = r#"<meta name="generator" content="Multicart""#;

impl Site {
    pub fn write(&self, out: &Path) -> Result<(), ExportError> {
        if is_zip(out) {
            return self.zip().and_then(|zip| disk::replace(out, &zip)).map_err(unwritable(out));
        }
        let (index, parts) = (out.join(INDEX), out.join(PARTS));
        match fs::read(&index) {
            Ok(old) if !String::from_utf8_lossy(&old).contains(SIGNATURE) => {
                return Err(ExportError::Occupied(index));
            }
            Err(cause) if cause.kind() != ErrorKind::NotFound => return Err(unwritable(out)(cause)),
            _ => {}
        }
        // The page comes last, so that an earlier site stays whole until this one is.
        let files = self.parts.iter().map(|(name, bytes)| (parts.join(name), &bytes[..]));
        for (path, bytes) in files.chain([(index, self.index.as_bytes())]) {
            disk::replace_unsynced(&path, bytes).map_err(unwritable(&path))?;
        }
        for file in fs::read_dir(&parts).map_err(unwritable(&parts))?.flatten() {
            if file
                .file_name()
                .to_str()
                .is_some_and(|name| is_named_by_hash(name) && !self.parts.contains_key(name))
            {
                fs::remove_file(file.path()).map_err(unwritable(&file.path()))?;
            }
        }
        Ok(())
    }

    /// The same site always gives the same bytes.
    fn zip(&self) -> io::Result<Vec<u8>> {
        let options =
            SimpleFileOptions::default().last_modified_time(DateTime::default()).unix_permissions(0o644);
        let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
        let parts = self.parts.iter().map(|(name, bytes)| (format!("{PARTS}/{name}"), &bytes[..]));
        for (name, bytes) in [(INDEX.into(), self.index.as_bytes())].into_iter().chain(parts) {
            zip.start_file(name, options)?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    }
}

fn is_named_by_hash(name: &str) -> bool {
    name.split_once('.').is_some_and(|(stem, extension)| {
        stem.len() == 16
            && stem.bytes().all(|it| it.is_ascii_hexdigit())
            && ["js", "css", "png"].contains(&extension)
    })
}

fn unwritable(path: &Path) -> impl FnOnce(io::Error) -> ExportError {
    move |cause| ExportError::Unwritable { path: path.into(), cause }
}
