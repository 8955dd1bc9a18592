//! A game that counts presses up to five, as the only cartridge of a library.

use std::{path::Path, sync::Arc};

use multicart_engine::cartridge::{Bundle, MANIFEST, Manifest, files::Files};
use multicart_sdk::{Canvas, Color, Digest, Effects, Game, Input, Setup, Status};
use multicart_shell::catalog::{Catalog, Cause, Entry, Library, Source};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub struct Counter {
    points: i64,
}

impl Game for Counter {
    fn new(_: &Setup) -> multicart_sdk::Result<Self> {
        Ok(Self { points: 0 })
    }

    fn update(&mut self, input: &Input, _: &mut Effects) {
        self.points += i64::from(input.pressed("a"));
    }

    fn status(&self) -> Status {
        Status::new(self.points).completed_if(self.points == 5)
    }

    fn draw(&self, canvas: &mut Canvas) {
        canvas.text(format!("counted {}", self.points), 0.0, 0.0, 40.0, Color::WHITE);
    }

    fn digest(&self, digest: &mut Digest) {
        digest.add(&self.points);
    }
}

pub const COUNTER: &str = "id = 'counter'\ntitle = 'Counter'\nlibrary = 'counter'\npace = 'turns'";

/// It has this manifest.
#[derive(Debug, Clone)]
pub struct OneGame(pub String);

impl Source for OneGame {
    fn open(&self) -> Result<Bundle, Cause> {
        let manifest = self.0.as_bytes();
        let code = Manifest::parse(manifest)?.code_file();
        Ok(Bundle::new(
            Files::from([(MANIFEST.into(), manifest.to_vec().into()), (code, b"linked in".into())]),
            Default::default(),
        )?)
    }
}

impl Library for OneGame {
    fn bundled(&self) -> Catalog {
        Catalog::default()
    }

    fn scan(&self) -> Catalog {
        Catalog::new(vec![Entry::new(self.clone(), Some(self.open().unwrap().manifest().clone()), None)])
    }

    fn watch(&self, mut deliver: Box<dyn FnMut(Catalog) + Send>) -> Box<dyn Send> {
        deliver(self.scan());
        Box::new(())
    }

    fn read(&self, _: &Path) -> Result<Bundle, Cause> {
        Err("this library has only its one game".into())
    }

    fn install(&self, path: &Path) -> Result<Arc<Manifest>, Cause> {
        Ok(self.read(path)?.manifest().clone())
    }

    fn remove(&self, _: &Entry) -> Result<(), Cause> {
        Err("this library cannot be changed".into())
    }

    fn removed(&self) -> Catalog {
        Catalog::default()
    }

    fn restore_bundled(&self, _: &str) -> Result<(), Cause> {
        Err("this library has no bundled game".into())
    }
}
