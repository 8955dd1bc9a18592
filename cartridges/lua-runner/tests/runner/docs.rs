//! The manual's examples run, and the manual and the annotations name what the runner offers.

use std::collections::{BTreeMap, BTreeSet};

use multicart_sdk::{Player, json};

use super::*;

const REFERENCE: &str = include_str!("../../../../docs/api.md");
const TUTORIAL: &str = include_str!("../../../../docs/lua-tutorial.md");
const ANNOTATIONS: &str = include_str!("../../../../sdk/lua/multicart.lua");

fn examples(page: &str) -> Vec<&str> {
    let examples: Vec<_> =
        page.split("```lua\n").skip(1).map(|rest| rest.split("```").next().unwrap()).collect();
    assert!(examples.len() > 4);
    examples
}

/// Presses every action, with a picture and a resume after each, and then lets any bot play.
fn exercise(script: &str) {
    let mut game = start_with(setup(script).with_players(2).with_option("laps", 3));
    for action in ["a", "up", "left", "down", "right", "b"] {
        game.press(action).wait(15).release(action).wait(1).texts();
        game.inspect();
        game = resumed(&game);
    }
    if script.contains("function bot(") {
        let before = game.status().scores[0];
        game.seat_bot(Player::ONE, "hard").unwrap();
        assert!(game.wait(600).status().scores[0] > before, "the bot scored nothing in:\n{script}");
    }
}

#[test]
fn every_example_of_the_reference_is_a_game() {
    examples(REFERENCE).into_iter().for_each(exercise);
}

#[test]
fn the_examples_on_pixel_art_are_games() {
    let page = include_str!("../../../../docs/pixel-art.md");
    let examples: Vec<_> =
        page.split("```lua\n").skip(1).filter_map(|rest| rest.split("```").next()).collect();
    let mut game = start_with(drawing::with_maps(examples[0]));
    game.press("down").wait(60).press("right").release("down").wait(40).texts();
    assert_eq!(game.status().scores, [1]);
    assert_eq!(start(examples[1]).texts(), ["Game over"]);
}

#[test]
fn every_step_of_the_tutorial_runs_and_carries_on_from_the_one_before() {
    let steps = examples(TUTORIAL);
    let mut game = start(steps[0]);
    for count in 1..=steps.len() {
        let script = steps[..count].concat();
        exercise(&script);
        game = game.reloaded(setup(&script)).unwrap();
        game.tap("right").wait(10).texts();
    }
    assert!(game.inspect()["snake"][0]["x"].as_i64().unwrap() > 9, "a reload started the game anew");
}

#[test]
fn the_tutorial_ends_with_the_bundled_snake() {
    let built = examples(TUTORIAL).concat();
    for line in games::SNAKE.lines().skip_while(|line| !line.starts_with("local")) {
        assert!(built.contains(line), "the tutorial lacks: {line}");
    }
    let [built, bundled] =
        [&built, games::SNAKE].map(|script| games::watch(setup(script), "greedy", 2000).digest());
    assert_eq!(built, bundled);
}

/// Each class's members as a script finds them. A style's are those that its error lists.
fn offered() -> BTreeMap<String, BTreeSet<String>> {
    let script = "local found = {}
        local function note(class, object)
          found[class] = {}
          for name in pairs(object) do if name ~= '__index' then table.insert(found[class], name) end end
        end
        local function styles(class, call, ...)
          local arguments = { ... }
          table.insert(arguments, { unknown = true })
          found[class] = {}
          local listed = tostring(select(2, pcall(call, unpack(arguments)))):match('only ([^\\n]*)')
          for name in listed:gmatch('[%w_]+') do table.insert(found[class], name) end
        end
        function init(setup)
          note('console', console) note('Rng', console.Rng) note('Repeat', console.Repeat)
          note('TileMap', console.TileMap)
          map = console.TileMap.load('levels/cave.tmx')
          for name in pairs(map) do
            if name ~= 'file' and name ~= 'changes' then table.insert(found.TileMap, name) end
          end
          local object = map:objects()[3]
          note('MapObject', object) note('MapLayer', map:layers()[1])
          note('Setup', setup) note('Files', setup.files)
        end
        function bot(seat)
          note('Seat', seat)
          return function(controls) note('Controls', controls) controls.tap('a') controls.point(1, 2)
            controls.type_text('x') end
        end
        function update(input, effects)
          local events = input.events()
          events[3].action, events[3].text = events[1].action, events[4].text
          note('Input', input) note('Effects', effects) note('Event', events[3])
          styles('SoundStyle', effects.sound, 'a.wav') styles('ToneStyle', effects.tone, 1, 1)
          styles('LoopStyle', console.set_loop, 1, 'a.wav')
          styles('Envelope', function(stages) effects.tone(1, 1, { envelope = stages }) end)
        end
        function draw(canvas)
          local view = canvas.view()
          view.best = view.best or 0
          note('Canvas', canvas) note('View', view)
          styles('RectStyle', canvas.clear, '#fff') styles('SpriteStyle', canvas.sprite, 'a.png', 0, 0, 1, 1)
          styles('TextStyle', canvas.text, 'a', 0, 0, 1, '#fff') styles('GroupStyle', canvas.group, function() end)
          styles('PolygonStyle', canvas.polygon, {}, '#fff')
        end
        function inspect() return found end";
    let game =
        games::watch(drawing::with_maps(script).with_position(json!({})).with_progress("{}"), "any", 1);
    game.texts();
    serde::Deserialize::deserialize(game.inspect()).unwrap()
}

#[test]
fn the_annotations_name_exactly_what_the_runner_offers() {
    let (mut annotated, mut class) = (BTreeMap::<String, BTreeSet<String>>::new(), "");
    for line in ANNOTATIONS.lines() {
        let (owner, member) = match line.split([' ', '.', ':', '(', '?']).collect::<Vec<_>>()[..] {
            ["---@class", name, ..] => {
                class = name;
                continue;
            }
            ["---@field", member, ..] => (class, member),
            ["function", owner, member, ..] => (owner, member),
            _ => continue,
        };
        annotated.entry(owner.into()).or_default().insert(member.into());
    }
    // A script makes these two itself, and the second adds one style to a sprite's.
    annotated.retain(|class, _| !["FontSheet", "PixelsStyle"].contains(&class.as_str()));
    assert_eq!(annotated, offered());
}

#[test]
fn the_reference_names_all_that_the_runner_offers() {
    for (class, members) in offered() {
        for member in members {
            let written = match class.as_str() {
                "Rng" | "Repeat" if member == "new" => format!("{class}.new("),
                "Rng" | "Repeat" => format!(":{member}("),
                "TileMap" if ["load", "blank"].contains(&member.as_str()) => format!("TileMap.{member}("),
                "TileMap" if REFERENCE.contains(&format!("map:{member}(")) => continue,
                "TileMap" => format!("map.{member}"),
                "MapObject" | "MapLayer" => format!("`{member}`"),
                "Event" => member,
                style if style.ends_with("Style") || style == "Envelope" => format!("`{member}`"),
                _ => format!("{}.{member}", class.to_lowercase()),
            };
            assert!(REFERENCE.contains(&written), "docs/api.md lacks {written}");
        }
    }
}
