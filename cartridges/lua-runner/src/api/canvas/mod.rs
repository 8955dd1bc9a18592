//! The `canvas` that `draw` gets.

mod font;
mod maps;
mod pixels;
mod sprite_call;

use font::ScriptFont;
pub use maps::fill_maps;
use mlua::{Error, Function, Lua, Result, Table, UserDataRef};
use multicart_sdk::{Align, Canvas, Group, Mark, PolygonStyle, RectStyle, SpriteStyle, TextStyle, Weight};
use sprite_call::PlainSprite;

use super::{
    Functions, State,
    arguments::{Millis, Paint, Style, Styling, Text, Who, words},
    only_in,
};
use crate::raw::Quick;

scoped_tls_hkt::scoped_thread_local!(pub static mut CANVAS: Canvas);

words!(WeightName(Weight): "regular" => Weight::Regular, "medium" => Weight::Medium, "bold" => Weight::Bold);
words!(AlignName(Align): "left" => Align::Left, "center" => Align::Center, "right" => Align::Right);

/// Where the registry keeps the functions of a view.
const VIEW: &str = "multicart view";

fn on_canvas<T>(draw: impl FnOnce(&mut Canvas) -> Result<T>) -> Result<T> {
    if CANVAS.is_set() { CANVAS.with(draw) } else { Err(only_in("the canvas", "draw")) }
}

pub fn table(lua: &Lua) -> Result<Table> {
    let canvas = Functions::new(lua)?;
    canvas.add("clear", |lua, (Paint(color), style)| {
        on_canvas(|canvas| style_rect(lua, canvas.clear(color), style))
    })?;
    canvas.add("rect", |lua, (x, y, width, height, Paint(color), style)| {
        on_canvas(|canvas| style_rect(lua, canvas.rect(x, y, width, height, color), style))
    })?;
    canvas.add("circle", |lua, (x, y, radius, Paint(color), style)| {
        on_canvas(|canvas| style_rect(lua, canvas.circle(x, y, radius, color), style))
    })?;
    canvas.add("line", |_, (x1, y1, x2, y2, width, Paint(color))| {
        on_canvas(|canvas| {
            canvas.line((x1, y1), (x2, y2), width, color);
            Ok(())
        })
    })?;
    canvas.add("triangle", |_, (x1, y1, x2, y2, x3, y3, Paint(color))| {
        on_canvas(|canvas| {
            canvas.triangle([(x1, y1), (x2, y2), (x3, y3)], color);
            Ok(())
        })
    })?;
    canvas.add("polygon", polygon)?;
    canvas.add("pixels", pixels::draw)?;
    maps::add(&canvas)?;
    canvas.add("sprite", |lua, call: Quick<PlainSprite, _>| {
        on_canvas(|canvas| match call {
            Quick::Plain(sprite) => {
                sprite.draw(lua, canvas);
                Ok(())
            }
            Quick::Other((Text(file), x, y, width, height, style)) => {
                style_sprite(lua, canvas.sprite(&file, x, y, width, height), style)
            }
        })
    })?;
    canvas.add("text", |lua, (Text(text), x, y, size, Paint(color), style)| {
        on_canvas(|canvas| style_text(lua, canvas.text(text, x, y, size, color), style))
    })?;
    canvas.add("measure", |_, (Text(text), size, weight, wrap): (_, _, Option<WeightName>, _)| {
        on_canvas(|canvas| {
            Ok(canvas.measure(&text, size, weight.map_or(Weight::Regular, |name| name.0), wrap))
        })
    })?;
    canvas.add("measure_in", |_, (font, Text(text), size, wrap): (ScriptFont, _, _, _)| {
        on_canvas(|canvas| Ok(canvas.measure_in(font.font(), &text, size, wrap)))
    })?;
    canvas.add("mark", |lua, ()| on_canvas(|canvas| lua.create_any_userdata(canvas.mark())))?;
    canvas.add("since", |lua, (mark, style): (UserDataRef<Mark>, _)| {
        on_canvas(|canvas| style_group(lua, canvas.since(*mark), style))
    })?;
    canvas.add("animate", |_, (tick, Millis(millis)): (i64, _)| {
        // A negative tick is the usual way to say "long ago".
        on_canvas(|canvas| Ok(u32::try_from(tick).map_or(1.0, |tick| canvas.animate(tick, millis))))
    })?;
    canvas.add("keep_moving", |_, ()| {
        on_canvas(|canvas| {
            canvas.keep_moving();
            Ok(())
        })
    })?;
    canvas.add("view", |lua, ()| on_canvas(|canvas| view(lua, canvas)))?;
    Ok(canvas.1)
}

fn polygon(lua: &Lua, (numbers, Paint(color), style): (Vec<f32>, Paint, Style)) -> Result<()> {
    State::uses_new(lua, "canvas.polygon");
    let (corners, []) = numbers.as_chunks() else {
        return Err(Error::runtime("a polygon's list has an x and a y for each corner"));
    };
    let corners: Vec<_> = corners.iter().map(|&[x, y]| (x, y)).collect();
    on_canvas(|canvas| {
        let styling = style.on(lua, canvas.polygon(&corners, color));
        styling.with("outline", PolygonStyle::outline)?.flag("additive", PolygonStyle::additive)?.done()
    })
}

fn style_rect(lua: &Lua, rect: RectStyle, style: Style) -> Result<()> {
    style
        .on(lua, rect)
        .with("radius", RectStyle::radius)?
        .with("outline", RectStyle::outline)?
        .with("gradient", |rect, Paint(color)| rect.gradient(color))?
        .with("gradient_right", |rect, Paint(color)| rect.gradient_right(color))?
        .flag("additive", RectStyle::additive)?
        .done()
}

fn style_sprite(lua: &Lua, sprite: SpriteStyle, style: Style) -> Result<()> {
    sprite_styles(style.on(lua, sprite))
}

fn sprite_styles(styling: Styling<SpriteStyle>) -> Result<()> {
    styling
        .with("part", |sprite, [x, y, width, height]: [f32; 4]| sprite.part(x, y, width, height))?
        .with("turn", SpriteStyle::turn)?
        .flag("flip_x", SpriteStyle::flip_x)?
        .flag("flip_y", SpriteStyle::flip_y)?
        .with("tint", |sprite, Paint(color)| sprite.tint(color))?
        .flag("crisp", SpriteStyle::crisp)?
        .flag("additive", SpriteStyle::additive)?
        .done()
}

fn style_text(lua: &Lua, text: TextStyle, style: Style) -> Result<()> {
    style
        .on(lua, text)
        .with("weight", |text, WeightName(weight)| text.weight(weight))?
        .flag("medium", TextStyle::medium)?
        .flag("bold", TextStyle::bold)?
        .with("align", |text, AlignName(align)| text.align(align))?
        .flag("middle", TextStyle::middle)?
        .flag("center", TextStyle::center)?
        .with("wrap", TextStyle::wrap)?
        .with("font", |text, font: ScriptFont| text.font(font.font()))?
        .with("fit", TextStyle::fit)?
        .flag("additive", TextStyle::additive)?
        .done()
}

fn style_group(lua: &Lua, group: Group, style: Style) -> Result<()> {
    style
        .on(lua, group)
        .with("scale", |group, [factor, x, y]: [f32; 3]| group.scale(factor, x, y))?
        .new_style("turn")
        .with("turn", |group, [degrees, x, y]: [f32; 3]| group.turn(degrees, x, y))?
        .with("offset", |group, [x, y]: [f32; 2]| group.offset(x, y))?
        .with("clip", |group, [x, y, width, height]: [f32; 4]| group.clip(x, y, width, height))?
        .with("alpha", Group::alpha)?
        .flag("additive", Group::additive)?
        .done()
}

fn view(lua: &Lua, canvas: &Canvas) -> Result<Table> {
    let (view, table) = (canvas.view(), lua.create_table()?);
    table.raw_set("clock", view.clock)?;
    table.raw_set("best", view.best)?;
    table.raw_set("paused", view.paused)?;
    table.raw_set("color_blind", view.color_blind)?;
    table.raw_set("reduced_motion", view.reduced_motion)?;
    let functions: Table = lua.named_registry_value(VIEW)?;
    functions.for_each(|name: mlua::Value, function: Function| table.raw_set(name, function))?;
    Ok(table)
}

/// Makes the functions that every view has.
pub fn view_functions(lua: &Lua) -> Result<Table> {
    let view = Functions::new(lua)?;
    view.add("name", |_, Who(player)| on_canvas(|canvas| Ok(canvas.view().name(player).to_owned())))?;
    view.add("label", |_, (Who(player), Text(action))| {
        on_canvas(|canvas| Ok(canvas.view().label(player, &action).map(str::to_owned)))
    })?;
    lua.set_named_registry_value(VIEW, &view.1)?;
    Ok(view.1)
}
