//! Making a crate a cartridge. What it then exports depends on the target, and is in [`abi`](crate::abi).

use include_dir::{Dir, DirEntry};

use crate::Game;

/// Makes this crate a cartridge that plays the given [`Game`](crate::Game). Call it once.
///
/// The crate needs `crate-type = ["cdylib"]` and a `cartridge.toml` beside its `Cargo.toml`. It then builds as a native
/// library, and for `wasm32-unknown-unknown` as a module that plays on any machine. The manifest is embedded, so
/// either file alone is a whole cartridge. `export!(MyGame, assets)` embeds the `assets` folder too.
#[macro_export]
macro_rules! export {
    ($game:ty) => {
        $crate::export!(@ $game, include_dir::Dir::new("", &[]));
    };
    ($game:ty, assets) => {
        $crate::export!(@ $game, include_dir::include_dir!("$CARGO_MANIFEST_DIR/assets"));
    };
    (@ $game:ty, $assets:expr) => {
        const _: () = {
            use $crate::abi::include_dir;

            struct MulticartExport;

            impl $crate::abi::Exported for MulticartExport {
                type Game = $game;
                const MANIFEST: &'static [u8] = include_bytes!(concat!(env!("CARGO_MANIFEST_DIR"), "/cartridge.toml"));
                const ASSETS: include_dir::Dir<'static> = $assets;
            }

            $crate::export_symbols!(MulticartExport);
        };
    };
}

/// What [`export!`] was given.
#[allow(missing_docs)]
pub trait Exported {
    type Game: Game;
    const MANIFEST: &'static [u8];
    const ASSETS: Dir<'static>;
}

/// The manifest and the assets, each with its name in the cartridge.
pub fn embedded_files<E: Exported>() -> Vec<(String, &'static [u8])> {
    let mut files = vec![("cartridge.toml".into(), E::MANIFEST)];
    collect(E::ASSETS.entries(), &mut files);
    files
}

fn collect(entries: &'static [DirEntry<'static>], files: &mut Vec<(String, &'static [u8])>) {
    for entry in entries {
        match entry {
            DirEntry::Dir(folder) => collect(folder.entries(), files),
            DirEntry::File(file) => {
                files.push((format!("assets/{}", file.path().display()), file.contents()))
            }
        }
    }
}
