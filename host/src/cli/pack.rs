//! `multicart pack`

use std::{
    io::{self, Write},
    path::PathBuf,
};

use anyhow::{Context, Result, anyhow};
use clap::Args;

use super::WrongCall;
use crate::{
    author::{self, Builds},
    catalog::Packaging,
    os::files::spelled,
    system::disk,
};

/// Build a cartridge and pack it into one file to share
#[derive(Debug, Args)]
pub struct PackArgs {
    /// The cartridge's folder
    dir: PathBuf,
    /// The package to write [default: ID.cart]
    #[arg(long, value_name = "FILE.cart")]
    out: Option<PathBuf>,
    /// Pack a Rust game's WebAssembly module, and no library
    #[arg(long)]
    portable: bool,
}

impl PackArgs {
    pub fn run(self) -> Result<()> {
        if let Some(out) = self.out.as_ref().filter(|out| Packaging::of(out) != Some(Packaging::Package)) {
            return Err(WrongCall(format!(
                "{}: a package is a file whose name ends in .cart",
                out.display()
            ))
            .into());
        }
        let builds = if self.portable { Builds::Portable } else { Builds::Both };
        let bundle = author::build(&self.dir, builds).and_then(author::try_starting);
        let bundle = bundle.map_err(|problem| anyhow!("{}: {problem}", self.dir.display()))?;
        let manifest = bundle.manifest();
        let out = self.out.unwrap_or_else(|| spelled(format!("{}.cart", manifest.id).as_ref()).into());
        let package = bundle.pack()?;
        disk::replace(&out, &package).with_context(|| format!("{} cannot be written", out.display()))?;
        let (files, size) = (bundle.files().count(), package.len().div_ceil(1024));
        let (id, version) = (&manifest.id, &manifest.version);
        Ok(writeln!(
            io::stdout(),
            "Packed {id} {version} into {} ({files} files, {size} KiB)",
            out.display()
        )?)
    }
}
