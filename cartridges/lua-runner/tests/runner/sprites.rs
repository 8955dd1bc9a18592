//! `canvas.sprite` reads a plain call by a quicker way than any other, and the two must agree.

use multicart_sdk::{
    Game as _, View, Weight,
    console::{self, Command, Point, RStr},
};

use super::*;

pub extern "C" fn measure(_: RStr<'_>, _: f32, _: Weight, _: f32) -> Point {
    Point::default()
}

/// Random sprites, each with a flag that is set to `yes`. A call is plain only if its flags are booleans.
fn sprites(yes: &str) -> Vec<Command> {
    let script = "
        local rng, numbers = console.Rng.new(5), { 0, 3, -7.25, 0.1, 1e300, math.maxinteger, 16777217, -0.0, 64, '12' }
        local function number() return rng:pick(numbers) end
        local function maybe(value) if rng:chance(1, 2) then return value end end
        function draw(canvas)
          for _ = 1, 500 do
            local style = {
              part = maybe({ number(), number(), number(), number() }), turn = maybe(number()),
              tint = maybe(rng:pick({ '#f80', '#10203040', 0x102030, console.alpha(0xff, 0.5) })),
              flip_x = maybe(false), flip_y = maybe(true), crisp = maybe(rng:chance(1, 2)),
            }
            style[rng:pick({ 'flip_x', 'flip_y', 'crisp', 'additive' })] = YES
            canvas.sprite(rng:pick({ 'a.png', 'blå.png', '' }), number(), number(), number(), number(), style)
          end
        end";
    let mut canvas = console::canvas(View::default(), measure);
    start(&script.replace("YES", yes)).game().draw(&mut canvas);
    console::finish(canvas).commands
}

#[test]
fn a_plain_sprite_call_draws_what_any_other_would() {
    let plain = sprites("true");
    assert_eq!(plain.len(), 500);
    assert_eq!(plain, sprites("1"));
}

#[test]
fn a_mistake_in_a_sprite_call_is_named() {
    for (arguments, words) in [
        ("1, 2, 3", "bad argument #5 to 'sprite' (number expected, got nil)"),
        ("1, {}, 3, 4", "bad argument #3 to 'sprite' (number expected, got table)"),
        ("1, 2, 3, 4, 5", "bad argument #6 to 'sprite'"),
        ("1, 2, 3, 4, { crisp = true, flip = true }", "there is no style 'flip'"),
        ("1, 2, 3, 4, { part = { 1, 2, 3 } }", "bad style 'part'"),
        ("1, 2, 3, 4, { part = { 1, 2, 3, 4, 5 } }", "bad style 'part'"),
        ("1, 2, 3, 4, { part = { 1, 2, nil, 4 } }", "bad style 'part'"),
        ("1, 2, 3, 4, { part = { 1, 2, 3, 4, [5] = 5 } }", "bad style 'part'"),
        ("1, 2, 3, 4, { tint = 'red' }", "bad style 'tint'"),
    ] {
        let script = format!("function draw(canvas) canvas.sprite('a.png', {arguments}) end");
        assert_has(&error_of(&script), &[words]);
    }
}
