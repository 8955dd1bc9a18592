//! The one symbol that a cartridge exports.

use abi_stable::{
    library::{CheckTypeLayout, LibHeader, RootModuleResult},
    prefix_type::PrefixTypeTrait,
    std_types::RVec,
};
use include_dir::{Dir, DirEntry};

use super::{Cartridge, CartridgeRef, File, glue};
use crate::Game;

/// Makes this library a cartridge that plays the given [`Game`](crate::Game). Call it once.
///
/// The crate needs `crate-type = ["cdylib"]` and a `cartridge.toml` beside its `Cargo.toml`. That manifest is
/// embedded, so the library alone is a whole cartridge. `export!(MyGame, assets)` embeds the `assets` folder too.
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

            #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
            static HEADER: $crate::abi::LibHeader = $crate::abi::header::<MulticartExport>();
        };
    };
}

/// What [`export!`] was given.
pub trait Exported {
    type Game: Game;
    const MANIFEST: &'static [u8];
    const ASSETS: Dir<'static>;
}

pub const fn header<E: Exported>() -> LibHeader {
    // SAFETY: `root::<E>` returns a `CartridgeRef`, the type that the header is told to describe.
    unsafe { LibHeader::from_constructor::<CartridgeRef>(root::<E>, CheckTypeLayout::Yes) }
}

extern "C" fn root<E: Exported>() -> RootModuleResult {
    abi_stable::library::__call_root_module_loader(|| {
        glue::note_panic_places();
        Cartridge { files: files::<E>, start: glue::start::<E::Game> }.leak_into_prefix()
    })
}

extern "C" fn files<E: Exported>() -> RVec<File> {
    let mut files = vec![File { name: "cartridge.toml".into(), bytes: E::MANIFEST.into() }];
    collect(E::ASSETS.entries(), &mut files);
    files.into()
}

fn collect(entries: &'static [DirEntry<'static>], files: &mut Vec<File>) {
    for entry in entries {
        match entry {
            DirEntry::Dir(folder) => collect(folder.entries(), files),
            DirEntry::File(file) => {
                let name: &'static str = format!("assets/{}", file.path().display()).leak();
                files.push(File { name: name.into(), bytes: file.contents().into() });
            }
        }
    }
}
