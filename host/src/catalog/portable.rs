//! A Rust game has a library, a module or both. This adds and removes them, and keeps its manifest true.

use std::borrow::Cow;

use multicart_engine::{
    cartridge::{Bundle, BundleError, Kind, MANIFEST, Manifest, files::Files},
    text::decode,
};
use toml_edit::{DocumentMut, value};

use super::bundle;

/// The oldest console that runs modules.
const FIRST_CONSOLE: [u32; 2] = [1, 1];

/// Adds a module under the name that the manifest gives it, or else names it there.
pub fn add_module(files: &mut Files, module: Cow<'static, [u8]>) {
    let mut name = None;
    edit_manifest(files, |manifest| {
        if !manifest.contains_key("module") {
            let stem = manifest.get("library").or(manifest.get("id")).and_then(|it| it.as_str());
            manifest["module"] = value(format!("{}.wasm", stem.unwrap_or("game")));
        }
        name = manifest["module"].as_str().and_then(multicart_sdk::console::plain_path);
    });
    files.extend(name.map(|name| (name, module)));
}

/// The cartridge of these files, with its module and no library for any system.
pub fn module_alone(mut files: Files) -> Result<Bundle, BundleError> {
    let manifest = Manifest::parse(files.get(MANIFEST).ok_or(BundleError::NoManifest)?)?;
    manifest.library_files().for_each(|(_, name)| _ = files.remove(&name));
    edit_manifest(&mut files, |text| {
        text.remove("library");
        if !manifest.needs_console(FIRST_CONSOLE) {
            text["console"] = value(FIRST_CONSOLE.map(|part| part.to_string()).join("."));
        }
    });
    bundle(files)
}

/// For a cartridge that has both builds: one with only its library, and one with only its module.
pub fn split_builds(both: &Bundle) -> Option<(Bundle, Bundle)> {
    let module = both.manifest().module.as_ref().filter(|_| both.manifest().kind() == Kind::Native)?;
    let mut files = files_of(both);
    files.remove(module);
    bundle(files).ok().zip(module_alone(files_of(both)).ok())
}

pub fn files_of(bundle: &Bundle) -> Files {
    bundle.files().map(|(name, bytes)| (name.to_owned(), bytes.to_vec().into())).collect()
}

/// Keeps the author's comments and order. A manifest that is missing or no TOML is left for its reader to explain.
fn edit_manifest(files: &mut Files, edit: impl FnOnce(&mut DocumentMut)) {
    let Some(bytes) = files.get_mut(MANIFEST) else { return };
    let Ok(mut manifest) = decode(bytes).parse::<DocumentMut>() else { return };
    edit(&mut manifest);
    *bytes = manifest.to_string().into_bytes().into();
}
