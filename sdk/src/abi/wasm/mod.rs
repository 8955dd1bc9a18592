//! The boundary between a WebAssembly module and the console. Authors never name it.
//!
//! The console's `docs/modules.md` is the specification. Shapes, effects and signals cross as their derived postcard
//! encoding, and the setup, view and status as JSON. So what is appended for a native library needs no code here.
#![allow(missing_docs)]

pub mod glue;
mod imports;

pub(crate) use imports::print;
pub use include_dir;

pub use crate::export::Exported;

#[doc(hidden)]
#[macro_export]
macro_rules! export_symbols {
    ($exported:ty) => {
        $crate::export_symbols! { $exported:
            "multicart_version" version() -> u32;
            "multicart_files" files();
            "multicart_start" start();
            "multicart_restore" restore(reload);
            "multicart_update" update() -> u32;
            "multicart_status" status();
            "multicart_draw" draw(most_shapes) -> u32;
            "multicart_snapshot" snapshot();
            "multicart_digest" digest();
            "multicart_inspect" inspect();
            "multicart_progress" progress();
            "multicart_seat_bot" seat_bot(player);
            "multicart_think" think(player);
        }
    };
    ($exported:ty: $($symbol:literal $name:ident($($argument:ident)?) $(-> $result:ty)?;)*) => {$(
        const _: () = {
            #[unsafe(export_name = $symbol)]
            extern "C" fn exported($($argument: u32)?) $(-> $result)? {
                $crate::abi::glue::Module::<$exported>::$name($($argument)?)
            }
        };
    )*};
}
