//! The screen of `multicart dev`.

use multicart::dev::Dev;
use multicart_engine::play::Choices;
use multicart_media::input::{Event, PadKind, StickSide};
use multicart_shell::screens::Console;

use super::sofa::{PAD, Sofa};

const GAME: &str = "local STEP = 1
local ticks, far = 0, 0
function update(input)
  ticks, far = ticks + 1, far + (input.held('right') and STEP or 0)
  -- more
end
function draw(canvas)
  canvas.clear('#23406b')
  canvas.text('ticks ' .. ticks, 80, 80, 48, '#ffffff')
  canvas.text('far ' .. far, 80, 160, 48, '#ffffff')
end";

fn developing(script: &str) -> Sofa {
    developing_at("work/game.lua", Sofa::with(&[("work/game.lua", script)]))
}

fn developing_at(path: &str, mut sofa: Sofa) -> Sofa {
    let cx = multicart::system::context(&sofa.home);
    let dev = Dev::new(&sofa.home.data().join(path), Choices::default(), &cx).unwrap();
    sofa.console = Console::new(cx, Some(Box::new(dev)));
    sofa
}

fn at_tick_30() -> Sofa {
    let mut sofa = developing(GAME);
    sofa.wait_for("ticks 0");
    sofa.run(500);
    assert_eq!(sofa.count("ticks"), 30);
    sofa
}

fn save(sofa: &mut Sofa, old: &str, new: &str, then: &str) {
    sofa.write("work/game.lua", &GAME.replace(old, new));
    sofa.wait_for(then);
}

#[test]
fn a_save_keeps_the_game_and_takes_an_edited_initial_value() {
    let mut sofa = at_tick_30();
    save(&mut sofa, "STEP = 1", "STEP = 100", "Reloaded");
    sofa.key("Right", true);
    sofa.run(50);
    assert_eq!((sofa.count("ticks"), sofa.count("far")), (33, 300));
}

#[test]
fn a_paused_game_steps_one_tick_at_a_time_and_can_start_anew() {
    let mut sofa = at_tick_30();
    sofa.taps(&["F3", "P"]);
    sofa.run(5000);
    sofa.expect("Paused at tick 30");
    sofa.key("Right", true);
    sofa.taps(&["F10", "F10"]);
    assert_eq!((sofa.count("ticks"), sofa.count("far")), (32, 2));
    sofa.expect("worst");
    sofa.photograph("dev-paused");
    sofa.tap("F5");
    sofa.run(50);
    assert_eq!(sofa.count("ticks"), 3);
}

#[test]
fn an_error_shows_over_the_last_good_frame_and_the_next_save_carries_on_from_the_last_good_tick() {
    let mut sofa = at_tick_30();
    save(&mut sofa, "-- more", "if if", "game.lua:5");
    sofa.run(500);
    assert_eq!(sofa.count("ticks"), 30);

    save(&mut sofa, "-- more", "if ticks == 40 then fly() end", "Reloaded");
    sofa.run(2000);
    sofa.expect("game.lua:5: attempt to call a nil value");
    assert_eq!(sofa.count("ticks"), 39);
    sofa.photograph("dev-error");

    save(&mut sofa, "-- more", "", "Reloaded");
    sofa.run(50);
    assert_eq!(sofa.count("ticks"), 42);
}

#[test]
fn a_game_that_is_broken_from_the_start_begins_once_it_is_mended() {
    let mut sofa = developing("error('not yet')");
    sofa.wait_for("not yet");
    save(&mut sofa, "-- more", "", "ticks 0");
}

#[test]
fn drawing_that_changes_the_game_is_an_error_and_the_change_is_not_kept() {
    let mut sofa = at_tick_30();
    save(&mut sofa, "canvas.clear", "far = far + 1; canvas.clear", "draw changed the game");
    save(&mut sofa, "-- more", "", "Reloaded");
    assert_eq!(sofa.count("far"), 0);
}

#[test]
fn sticks_and_typing_work_before_and_after_a_reload() {
    let manifest =
        "id = 'probe'\ntitle = 'Probe'\nscript = 'main.lua'\naxis = [{ id = 'aim', stick = 'right' }]";
    let script = "local far, typed = 0, ''
        function update(input)
          far, typed = far + input.axis('aim'), typed .. input.text()
          if input.pressed('a') then console.set_typing(true) end
        end
        function draw(canvas) canvas.text(('far %d typed [%s] first'):format(far // 1, typed), 0, 0, 48, '#fff') end";
    let mut sofa =
        developing_at("work", Sofa::with(&[("work/cartridge.toml", manifest), ("work/main.lua", script)]));
    let reload = |sofa: &mut Sofa, word: &str| {
        sofa.write("work/main.lua", &script.replace("first", word));
        sofa.wait_for(word);
    };
    sofa.wait_for("far 0");
    sofa.plug_in(PadKind::Xbox);
    sofa.send(Event::PadStick { pad: PAD, side: StickSide::Right, x: 1.0, y: 0.0 });
    sofa.run(100);
    reload(&mut sofa, "second");
    let before = sofa.count("far");
    sofa.run(100);
    assert!(before > 0 && sofa.count("far") > before, "a stick that is held counts on");

    sofa.tap("Z");
    sofa.run(50);
    sofa.send(Event::Text("app".into()));
    sofa.run(50);
    reload(&mut sofa, "third");
    sofa.send(Event::Text("le".into()));
    sofa.run(50);
    sofa.expect("typed [apple]");
}
