//! Sound channels through a rollback.

use multicart::worker::Processes;
use multicart_engine::{
    play::{Choices, Machine, Plan, Rollback},
    system::Log,
};
use multicart_sdk::{
    Player,
    console::{Effect, Signal, Signals},
};

use crate::support::Console;

#[test]
fn a_rollback_leaves_a_channel_as_the_corrected_ticks_do() {
    let console = Console::new();
    let script = "function update(input, effects)
          if input.pressed('a') then effects.sound('sine: a4', { channel = 1 }) end
          if input.pressed('b') then effects.sound('sine: b4', { channel = 1 }) end
        end";
    let bundle = console.bundle(console.write("horn.lua", script).to_str().unwrap());
    let plan = Plan::new(bundle.manifest(), &Choices::default(), 0).unwrap();
    let mut game =
        Rollback::new(Machine::start(&Processes, bundle, plan.clone(), &Log::Nowhere).unwrap()).unwrap();
    let (start, mut ticks) = (game.moment(0).clone(), [[Signals::default(); Player::MOST]; 5]);
    let mut after = |tick: usize, action: Option<&str>| {
        let mut signals = Signals::default();
        if let Some(action) = action {
            signals.push(Signal::Press(plan.action(action).unwrap()));
        }
        ticks[tick][0] = signals;
        let name = |effect: &Effect| effect.sound().map_or("stop".into(), |sound| sound.name.to_string());
        game.play(Some(start.clone()), &ticks).unwrap().iter().map(name).collect::<Vec<String>>()
    };
    assert_eq!(after(4, Some("a")), ["sine: a4"]);
    assert_eq!(after(4, None), ["stop"], "it was never pressed");
    assert_eq!(after(4, Some("a")), ["sine: a4"]);
    assert_eq!(after(2, Some("b")), ["sine: b4", "sine: a4"], "the later one keeps the channel");
    assert!(after(1, Some("up")).is_empty(), "nothing about it changed");
}
