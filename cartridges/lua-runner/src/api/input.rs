//! The `input` that `update` reads, and the `controls` that a bot presses.

use std::cell::RefCell;

use mlua::{Error, FromLua, Lua, Result, Table, Value};
use multicart_sdk::{Controls, Event, Input, Player};

use super::{
    Functions, State,
    arguments::{Text, Who},
    only_in,
};

scoped_tls_hkt::scoped_thread_local!(pub static INPUT: for<'a> Input<'a>);

/// The id of an action in the manifest.
struct Action(String);

impl FromLua for Action {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let Text(id) = Text::from_lua(value, lua)?;
        if State::of(lua).setup.has_action(&id) {
            Ok(Self(id))
        } else {
            Err(Error::runtime(format!("{id:?} is not an action in the manifest")))
        }
    }
}

/// The id of an axis in the manifest.
struct AxisId(String);

impl FromLua for AxisId {
    fn from_lua(value: Value, lua: &Lua) -> Result<Self> {
        let Text(id) = Text::from_lua(value, lua)?;
        if State::of(lua).setup.has_axis(&id) {
            Ok(Self(id))
        } else {
            Err(Error::runtime(format!("{id:?} is not an axis in the manifest")))
        }
    }
}

fn read<T>(player: Player, read: impl FnOnce(Input) -> T) -> Result<T> {
    if INPUT.is_set() {
        Ok(INPUT.with(|input| read(input.player(player))))
    } else {
        Err(only_in("input", "update"))
    }
}

/// Each player's `input`.
pub fn tables(lua: &Lua) -> Result<[Table; Player::MOST]> {
    let [one, two, three, four] = Player::ALL.map(|player| table(lua, player));
    let tables = [one?, two?, three?, four?];
    let all = tables.clone();
    let player = lua.create_function(move |_, Who(player)| Ok(all[player.index()].clone()))?;
    tables.iter().try_for_each(|table| table.raw_set("player", &player))?;
    Ok(tables)
}

fn table(lua: &Lua, player: Player) -> Result<Table> {
    let input = Functions::new(lua)?;
    input.add("tick", move |_, ()| read(player, |input| input.tick()))?;
    input.add("held", move |_, Action(action)| read(player, |input| input.held(&action)))?;
    input.add("pressed", move |_, Action(action)| read(player, |input| input.pressed(&action)))?;
    input.add("released", move |_, Action(action)| read(player, |input| input.released(&action)))?;
    input.add("pointer", move |_, ()| read(player, |input| input.pointer().unzip()))?;
    input.add("axis", move |_, AxisId(id)| read(player, |input| input.axis(&id)))?;
    input.add("text", move |lua, ()| {
        State::uses_new(lua, "input.text");
        read(player, |input| input.text())
    })?;
    input.add("events", move |lua, ()| {
        read(player, |input| input.events().map(|event| event_table(lua, event)).collect::<Result<Vec<_>>>())?
    })?;
    Ok(input.1)
}

fn event_table(lua: &Lua, event: Event) -> Result<Table> {
    match event {
        Event::Press(action) => lua.create_table_from([("kind", "press"), ("action", action)]),
        Event::Release(action) => lua.create_table_from([("kind", "release"), ("action", action)]),
        Event::Point(x, y) => {
            let table = lua.create_table_from([("x", x), ("y", y)])?;
            table.raw_set("kind", "point")?;
            Ok(table)
        }
        Event::Text(character) => lua.create_table_from([("kind", "text"), ("text", &character.to_string())]),
        Event::Backspace => lua.create_table_from([("kind", "backspace")]),
        Event::Enter => lua.create_table_from([("kind", "enter")]),
        _ => lua.create_table_from([("kind", "unknown")]),
    }
}

/// A bot's keyboard, without the lifetime of its actions.
trait Keyboard {
    fn with(&self, press: &dyn Fn(&mut Controls));
}

impl Keyboard for RefCell<&mut Controls<'_>> {
    fn with(&self, press: &dyn Fn(&mut Controls)) {
        press(&mut self.borrow_mut());
    }
}

scoped_tls_hkt::scoped_thread_local!(static KEYBOARD: for<'a> &'a (dyn Keyboard + 'a));

/// Lets the script press these controls for the length of `think`.
pub fn with_controls<T>(controls: &mut Controls, think: impl FnOnce() -> T) -> T {
    KEYBOARD.set(&RefCell::new(controls), think)
}

fn press(press: impl Fn(&mut Controls)) -> Result<()> {
    if !KEYBOARD.is_set() {
        return Err(only_in("controls", "a bot"));
    }
    KEYBOARD.with(|keyboard| keyboard.with(&press));
    Ok(())
}

pub fn controls(lua: &Lua) -> Result<Table> {
    let controls = Functions::new(lua)?;
    controls.add("press", |_, Action(action)| press(|controls| controls.press(&action)))?;
    controls.add("release", |_, Action(action)| press(|controls| controls.release(&action)))?;
    controls.add("tap", |_, Action(action)| press(|controls| controls.tap(&action)))?;
    controls.add("point", |_, (x, y): (f64, f64)| {
        press(|controls| controls.point(x.round() as i32, y.round() as i32))
    })?;
    controls.add("axis", |_, (AxisId(id), x, y): (AxisId, f32, f32)| {
        press(|controls| controls.axis(&id, x, y))
    })?;
    controls.add("type_text", |_, Text(text)| press(|controls| controls.type_text(&text)))?;
    Ok(controls.1)
}
