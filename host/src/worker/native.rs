//! A cartridge that is a native library: the SDK's ABI behind the engine's plain traits.

use abi_stable::{nonexhaustive_enum::NonExhaustive, prefix_type::PrefixTypeTrait};
use multicart_engine::{
    limits::{DRAW_COMMANDS, LONGEST_MESSAGE},
    worker::{Cartridge, Fault, Running, Start, Ticked},
};
use multicart_media::font::{measure, measure_lettering};
use multicart_sdk::{
    Player, Status, View,
    abi::{self, Answer, CartridgeRef, Console, ConsoleRef, File, GameBox},
    console::{Picture, Signal, Signal_NE},
};

pub struct Native {
    library: CartridgeRef,
    console: ConsoleRef,
    files: Vec<File>,
}

impl Native {
    pub fn new(library: CartridgeRef, files: Vec<File>) -> Self {
        let console = Console { measure, most_commands: DRAW_COMMANDS as u32, measure_lettering };
        Self { library, console: console.leak_into_prefix(), files }
    }
}

fn take<T>(answer: Answer<T>) -> Result<T, Fault> {
    answer.into_result().map_err(|failure| {
        let message = failure.message.chars().take(LONGEST_MESSAGE).collect();
        if failure.panicked { Fault::Panicked(message) } else { Fault::Refused(message) }
    })
}

impl Cartridge for Native {
    type Game = NativeGame;

    fn embedded_files(&self) -> Result<Vec<(String, Vec<u8>)>, Fault> {
        Ok(self.library.files()().iter().map(|file| (file.name.into(), file.bytes.to_vec())).collect())
    }

    fn start(&self, start: Start<'_>) -> Result<NativeGame, Fault> {
        let game = take(self.library.start()(abi::Start {
            console: self.console,
            setup: start.setup.into(),
            files: self.files.as_slice().into(),
            snapshot: start.snapshot.map(Into::into).into(),
            reload: start.reload,
        }))?;
        Ok(NativeGame(game))
    }
}

/// Effects, shapes and signals from a newer SDK, which this console does not know, are skipped.
pub struct NativeGame(GameBox);

impl Running for NativeGame {
    fn update(&mut self, signals: &[Vec<Signal>; Player::MOST]) -> Result<Ticked, Fault> {
        let signals: [Vec<Signal_NE>; Player::MOST] =
            signals.each_ref().map(|signals| signals.iter().copied().map(NonExhaustive::new).collect());
        let [one, two, three, four] = signals.each_ref().map(|it| it.as_slice().into());
        let ticked = take(self.0.update_four(one, two, three, four))?;
        let effects = ticked.effects.into_iter().filter_map(|effect| effect.into_enum().ok());
        Ok(Ticked { effects: effects.collect(), over: ticked.over })
    }

    fn status(&self) -> Result<Status, Fault> {
        abi::decode(&take(self.0.status())?)
            .map_err(|_| Fault::Broke("its status needs a newer console".into()))
    }

    fn draw(&self, view: &View) -> Result<Picture, Fault> {
        let view = abi::encode(view).map_err(|_| Fault::nonsense())?;
        let drawn = take(self.0.draw(view.as_slice().into()))?;
        let shapes = drawn.commands.into_iter().map(|it| (it.shape.into_enum().ok(), it.clip));
        Ok(Picture::from_shapes(shapes, drawn.moving))
    }

    fn snapshot(&self) -> Result<Vec<u8>, Fault> {
        Ok(take(self.0.snapshot())?.to_vec())
    }

    fn digest(&self) -> Result<Vec<u8>, Fault> {
        Ok(take(self.0.digest())?.to_vec())
    }

    fn inspect(&self) -> Result<String, Fault> {
        Ok(take(self.0.inspect())?.into())
    }

    fn progress(&self) -> Result<Option<String>, Fault> {
        Ok(take(self.0.progress())?.into_option().map(Into::into))
    }

    fn seat_bot(&mut self, player: Player, level: &str) -> Result<(), Fault> {
        take(self.0.seat_bot(player.into(), level.into()))
    }

    fn think(&mut self, player: Player) -> Result<Vec<Signal>, Fault> {
        let signals = take(self.0.think(player.into()))?;
        Ok(signals.into_iter().filter_map(|signal| signal.into_enum().ok()).collect())
    }
}
