//! The cartridge's side of the boundary: it turns each call into one on the author's game, and catches panics.

use std::{
    cell::Cell,
    panic::{self, AssertUnwindSafe},
};

use abi_stable::{
    nonexhaustive_enum::NonExhaustive,
    sabi_trait::TD_Opaque,
    std_types::{ROption, RSlice, RStr, RString, RVec},
};

use super::{Answer, Clipped, ConsoleRef, Drawn, Failure, GameBox, Running, Start, Ticked, decode, encode};
use crate::{
    Error, Game, Restore, Result, Setup,
    console::{Signal, Signal_NE},
    runner::Runner,
};

thread_local! {
    static PANIC_PLACE: Cell<Option<String>> = const { Cell::new(None) };
}

/// A caught panic has its message but not its file and line, which only the hook sees.
pub fn note_panic_places() {
    let print = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        PANIC_PLACE.set(info.location().map(|place| format!(" ({}:{})", place.file(), place.line())));
        print(info);
    }));
}

fn guard<T>(call: impl FnOnce() -> Result<T>) -> Answer<T> {
    let refusal = |error: &Error| Failure { message: error.to_string().into(), panicked: false };
    match panic::catch_unwind(AssertUnwindSafe(call)) {
        Ok(result) => result.map_err(|error| refusal(&error)),
        Err(payload) => Err(payload.downcast_ref().map(refusal).unwrap_or_else(|| {
            let text =
                payload.downcast_ref::<String>().map(String::as_str).or(payload.downcast_ref().copied());
            let message = text.unwrap_or("no message").to_owned() + &PANIC_PLACE.take().unwrap_or_default();
            Failure { message: message.into(), panicked: true }
        })),
    }
    .into()
}

pub extern "C" fn start<G: Game>(start: Start<'_>) -> Answer<GameBox> {
    guard(|| {
        let files = start.files.iter().map(|file| (file.name.as_str(), file.bytes.as_slice())).collect();
        let setup = decode::<Setup>(&start.setup).map_err(Error::new)?.with_files(files);
        let why = if start.reload { Restore::Reload } else { Restore::Resume };
        let mut runner = match start.snapshot.into_option() {
            Some(snapshot) => Runner::<G>::restore(setup, &snapshot, why)?,
            None => Runner::start(setup)?,
        };
        runner.measure_lettering = start.console.measure_lettering();
        Ok(GameBox::from_value(Guarded { runner: Some(runner), console: start.console }, TD_Opaque))
    })
}

struct Guarded<G> {
    /// `None` only while it is being dropped.
    runner: Option<Runner<G>>,
    console: ConsoleRef,
}

impl<G> Guarded<G> {
    fn read<T>(&self, call: impl FnOnce(&Runner<G>) -> Result<T>) -> Answer<T> {
        guard(|| call(self.runner.as_ref().ok_or("the game is gone")?))
    }

    fn write<T>(&mut self, call: impl FnOnce(&mut Runner<G>) -> Result<T>) -> Answer<T> {
        guard(|| call(self.runner.as_mut().ok_or("the game is gone")?))
    }
}

impl<G> Drop for Guarded<G> {
    fn drop(&mut self) {
        // The panic hook has logged whatever goes wrong here, and the game is no longer wanted.
        let _ = panic::catch_unwind(AssertUnwindSafe(|| self.runner = None));
    }
}

fn known(signals: &[Signal_NE]) -> impl Iterator<Item = Signal> {
    signals.iter().filter_map(|signal| signal.as_enum().ok().copied())
}

impl<G: Game> Running for Guarded<G> {
    fn update(&mut self, one: RSlice<'_, Signal_NE>, two: RSlice<'_, Signal_NE>) -> Answer<Ticked> {
        self.update_four(one, two, RSlice::default(), RSlice::default())
    }

    fn update_four(
        &mut self,
        one: RSlice<'_, Signal_NE>,
        two: RSlice<'_, Signal_NE>,
        three: RSlice<'_, Signal_NE>,
        four: RSlice<'_, Signal_NE>,
    ) -> Answer<Ticked> {
        self.write(|runner| {
            let effects = runner.update([known(&one), known(&two), known(&three), known(&four)]);
            Ok(Ticked {
                effects: effects.into_iter().map(NonExhaustive::new).collect(),
                over: runner.is_over(),
            })
        })
    }

    fn status(&self) -> Answer<RVec<u8>> {
        self.read(|runner| Ok(encode(&runner.status()).map_err(Error::new)?.into()))
    }

    fn draw(&self, view: RSlice<'_, u8>) -> Answer<Drawn> {
        self.read(|runner| {
            let view = decode(&view).map_err(Error::new)?;
            let picture = runner.draw(view, self.console.measure(), self.console.most_commands() as usize);
            let (mut commands, moving) = (Vec::with_capacity(picture.commands.len()), picture.moving);
            commands.extend(
                picture.into_shapes().map(|(shape, clip)| Clipped { shape: NonExhaustive::new(shape), clip }),
            );
            Ok(Drawn { commands: commands.into(), moving })
        })
    }

    fn snapshot(&self) -> Answer<RVec<u8>> {
        self.read(|runner| Ok(runner.snapshot()?.into()))
    }

    fn digest(&self) -> Answer<RVec<u8>> {
        self.read(|runner| Ok(runner.digest_bytes().into()))
    }

    fn inspect(&self) -> Answer<RString> {
        self.read(|runner| Ok(runner.state.game.inspect().to_string().into()))
    }

    fn progress(&self) -> Answer<ROption<RString>> {
        self.read(|runner| Ok(runner.progress().map(RString::from).into()))
    }

    fn seat_bot(&mut self, player: u8, level: RStr<'_>) -> Answer<()> {
        self.write(|runner| runner.seat_bot(player.try_into()?, &level))
    }

    fn think(&mut self, player: u8) -> Answer<RVec<Signal_NE>> {
        self.write(|runner| {
            Ok(runner.think(player.try_into()?).into_iter().map(NonExhaustive::new).collect())
        })
    }
}
