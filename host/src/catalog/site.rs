//! The names by which an exported site is known, so that one in a game's folder is no part of the game.

use std::{fs::File, io::BufReader, path::Path};

use zip::ZipArchive;

/// The folder of all a site's files but its page.
pub const PARTS: &str = "multicart";
/// The only file in [`PARTS`] that has the same name in every site.
pub const LICENCES: &str = "licences.txt";

/// Whether a site at this path is one file.
pub fn is_zip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
}

/// The zip or the folder that `export` writes, or the folder inside that.
pub(super) fn is_exported_site(path: &Path) -> bool {
    if is_zip(path) && path.is_file() {
        let zip = File::open(path).ok().and_then(|file| ZipArchive::new(BufReader::new(file)).ok());
        return zip.is_some_and(|zip| zip.index_for_name(&format!("{PARTS}/{LICENCES}")).is_some());
    }
    let has_parts = |folder: &Path| folder.join(PARTS).join(LICENCES).is_file();
    has_parts(path) || path.ends_with(PARTS) && path.parent().is_some_and(has_parts)
}
