//! The one symbol that a library exports.

use abi_stable::{
    library::{CheckTypeLayout, LibHeader, RootModuleResult},
    prefix_type::PrefixTypeTrait,
    std_types::RVec,
};

use super::{Cartridge, CartridgeRef, Exported, File, glue};
use crate::export::embedded_files;

#[doc(hidden)]
#[macro_export]
macro_rules! export_symbols {
    ($exported:ty) => {
        #[unsafe(export_name = "_1as_0lib_1header_0root_bmodule_bloader")]
        static HEADER: $crate::abi::LibHeader = $crate::abi::header::<$exported>();
    };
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
    let files = embedded_files::<E>().into_iter();
    files.map(|(name, bytes)| File { name: (&*name.leak()).into(), bytes: bytes.into() }).collect()
}
