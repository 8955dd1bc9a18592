//! A module's side of the boundary: it turns each exported function into a call on the author's game.

use std::{
    any::Any,
    cell::{LazyCell, RefCell},
    marker::PhantomData,
    mem, panic,
    sync::Once,
};

use serde::{Serialize, de::DeserializeOwned};

use super::{Exported, imports};
use crate::{
    Error, Files, Game, Player, Restore, Result, Setup, console::Area, export::embedded_files, runner::Runner,
};

thread_local! {
    /// The `Runner` of the game in progress.
    static GAME: RefCell<Option<Box<dyn Any>>> = const { RefCell::new(None) };
    static FILES: LazyCell<Files> = const {
        LazyCell::new(|| Files::on_demand((0..).map_while(imports::file_name), imports::file))
    };
}

/// The functions that a module exports.
pub struct Module<E>(PhantomData<E>);

impl<E: Exported> Module<E> {
    pub fn version() -> u32 {
        1
    }

    pub fn files() {
        embedded_files::<E>().iter().for_each(|(name, bytes)| imports::embed(name, bytes));
    }

    pub fn start() {
        Self::begin(Runner::start);
    }

    pub fn restore(reload: u32) {
        let why = if reload == 0 { Restore::Resume } else { Restore::Reload };
        Self::begin(|setup| Runner::restore(setup, &imports::snapshot(), why));
    }

    pub fn update() -> u32 {
        // A signal from a newer console does not decode, and is skipped.
        let signals = Player::ALL.map(|player| {
            let records = (0..).map_while(move |index| imports::signal(player, index));
            records.filter_map(|record| postcard::from_bytes(&record).ok())
        });
        Self::with(|runner| {
            runner.update(signals).iter().for_each(|effect| send(imports::effect, effect));
            Ok(runner.is_over().into())
        })
    }

    pub fn status() {
        imports::answer(&Self::with(|runner| Ok(serde_json::to_vec(&runner.status())?)));
    }

    pub fn draw(most_shapes: u32) -> u32 {
        let picture =
            Self::with(|runner| Ok(runner.draw(question()?, imports::measure, most_shapes as usize)));
        let (moving, mut last_clip) = (picture.moving, Area::EVERYWHERE);
        for (shape, clip) in picture.into_shapes() {
            if mem::replace(&mut last_clip, clip) != clip {
                imports::clip(clip);
            }
            send(imports::shape, &shape);
        }
        moving.into()
    }

    pub fn snapshot() {
        imports::answer(&Self::with(|runner| runner.snapshot()));
    }

    pub fn digest() {
        imports::answer(&Self::with(|runner| Ok(runner.digest_bytes())));
    }

    pub fn inspect() {
        imports::answer(Self::with(|runner| Ok(runner.state.game.inspect().to_string())).as_bytes());
    }

    pub fn progress() {
        Self::with(|runner| Ok(runner.progress().map(str::as_bytes).map(imports::answer)));
    }

    pub fn seat_bot(player: u32) {
        let level = String::from_utf8_lossy(&imports::text("/level")).into_owned();
        Self::with(|runner| runner.seat_bot(u8::try_from(player)?.try_into()?, &level));
    }

    pub fn think(player: u32) {
        let signals = Self::with(|runner| Ok(runner.think(u8::try_from(player)?.try_into()?)));
        signals.iter().for_each(|signal| send(imports::bot_signal, signal));
    }

    fn begin(make: impl FnOnce(Setup) -> Result<Runner<E::Game>>) {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| panic::set_hook(Box::new(|info| report(info))));
        GAME.set(None);
        let files = FILES.with(|files| Files::clone(files));
        let mut runner = or_fail(question::<Setup>().and_then(|setup| make(setup.with_files(files))));
        runner.measure_lettering = Some(imports::measure_lettering);
        GAME.set(Some(Box::new(runner)));
    }

    fn with<T>(call: impl FnOnce(&mut Runner<E::Game>) -> Result<T>) -> T {
        or_fail(GAME.with_borrow_mut(|game| {
            call(game.as_mut().and_then(|game| game.downcast_mut()).ok_or("the game is gone")?)
        }))
    }
}

/// Nothing can catch a panic here, so the hook ends the call.
fn report(info: &panic::PanicHookInfo) -> ! {
    if let Some(error) = info.payload().downcast_ref::<Error>() {
        imports::fail(&error.to_string());
    }
    let place = info.location().map(|place| format!(" ({}:{})", place.file(), place.line()));
    imports::panic(&[info.payload_as_str().unwrap_or("no message"), &place.unwrap_or_default()].concat())
}

fn or_fail<T>(result: Result<T>) -> T {
    result.unwrap_or_else(|error| imports::fail(&error.to_string()))
}

/// All that came with the call in progress.
fn question<T: DeserializeOwned>() -> Result<T> {
    Ok(serde_json::from_slice(&imports::text(""))?)
}

fn send(import: fn(&[u8]), value: &impl Serialize) {
    // Nearly every record is small, and allocating is slow in an interpreter.
    match postcard::to_slice(value, &mut [0; 128]) {
        Ok(record) => import(record),
        Err(_) => import(&or_fail(postcard::to_allocvec(value).map_err(Error::new))),
    }
}
