//! Wick, the bundled platformer.

use serde_json::{Value, json};

use crate::support::Console;

const PATH: [&str; 10] =
    ["quay", "ferry", "wood", "mill", "drip", "dark", "ledges", "ridge", "cellar", "stair"];

/// The state lines of a script, for a player with this progress.
fn play(arguments: &str, progress: &Value, script: &str) -> Vec<Value> {
    let console = Console::new();
    console.write("progress.json", progress.to_string());
    console.play(&format!("wick --progress progress.json {arguments}"), script)
}

/// The progress of someone who has lit the first levels, and caught the fireflies of some of them.
fn having_lit(levels: usize, with_fireflies: usize) -> Value {
    let level = |(index, id): (usize, &&str)| {
        ((*id).to_owned(), json!({"best": 60_000, "fireflies": vec![index < with_fireflies; 3]}))
    };
    let levels: serde_json::Map<_, _> = PATH[..levels].iter().enumerate().map(level).collect();
    json!({"levels": levels, "seen": {"opening": true, "ledges": true}})
}

/// The hero after each of some ticks that follow a script, at the start of a level that has a cliff to its right.
fn hero(script: &str, ticks: usize) -> Vec<Value> {
    let script =
        format!(r#"position {{"level": "ledges"}};wait 2;{script}{}"#, ";wait 1;state".repeat(ticks));
    play("", &having_lit(0, 0), &script)[..ticks].iter().map(|state| state["game"]["hero"].clone()).collect()
}

fn y(hero: &Value) -> f64 {
    hero["y"].as_f64().unwrap()
}

#[test]
fn every_lamp_can_be_lit_and_every_firefly_caught() {
    let story = &play("--bot 1=guide", &json!({}), "wait 24000")[0];
    assert_eq!((&story["over"], &story["game"]["falls"]), (&json!(true), &json!(0)), "{story}");
    assert_eq!((&story["scores"], &story["progress"]["seen"]["ending"]), (&json!([33]), &json!(true)));

    // The last secret level is for a later game.
    let later = &play("--bot 1=guide", &story["progress"], "wait 1800")[0];
    let levels = later["progress"]["levels"].as_object().unwrap();
    assert_eq!((levels.len(), &later["scores"]), (12, &json!([36])));
    assert!(levels.values().all(|level| level["best"].is_i64()), "{levels:?}");
}

#[test]
fn a_race_scores_its_time_and_keeps_no_progress() {
    let race = &Console::new().play("wick --mode race --bot 1=guide", "wait 24000")[0];
    assert_eq!((&race["over"], &race["progress"]), (&json!(true), &Value::Null), "{race}");
    let between_levels = race["tick"].as_i64().unwrap() * 1000 / 60 - race["scores"][0].as_i64().unwrap();
    assert!((10_000..20_000).contains(&between_levels), "{race}");
}

#[test]
fn a_lamp_opens_the_next_level_and_fireflies_a_secret_one() {
    let open = |progress| play("", &progress, "wait 1")[0]["game"]["open"].clone();
    assert_eq!(open(having_lit(0, 0)), json!(PATH[..1]));
    assert_eq!(open(having_lit(2, 0)), json!(PATH[..3]));
    assert_eq!(open(having_lit(6, 3)), json!(PATH[..7]));
    assert_eq!(open(having_lit(6, 4))[6], "cove");
    for nonsense in
        [json!(7), json!({"levels": {"quay": {"best": "soon", "fireflies": 3}, "ferry": 1}, "seen": 2})]
    {
        assert_eq!(open(nonsense), json!(["quay"]));
    }
}

#[test]
fn a_level_that_is_not_open_cannot_be_entered() {
    let states = play(
        "",
        &having_lit(6, 0),
        "tap left;tap jump;wait 40;state;tap right;wait 1;tap right;tap jump;wait 40",
    );
    let places: Vec<_> =
        states.iter().map(|state| [&state["game"]["screen"], &state["game"]["level"]]).collect();
    assert_eq!(places, [["island", "cove"], ["level", "ledges"]]);
}

#[test]
fn a_cutscene_waits_for_presses_can_be_rewound_and_is_shown_once() {
    let script = "wait 300;state;tap jump;wait 300;state;rewind 301;restore;state;tap leave;wait 1";
    let states = play("", &json!({}), script);
    let speech = |state: &Value| state["game"]["speech"].as_str().map(|text| text[..7].to_owned());
    assert_eq!(
        states.iter().map(speech).collect::<Vec<_>>(),
        [Some("Every n"), Some("Tonight"), Some("Every n"), None].map(|it| it.map(String::from))
    );
    assert_eq!(speech(&play("", &states[3]["progress"], "wait 300")[0]), None);
}

#[test]
fn a_firefly_is_kept_before_its_level_is_finished() {
    let end = &play("--bot 1=guide", &json!({}), "wait 600")[0];
    assert_eq!(end["progress"]["levels"]["quay"], json!({"fireflies": [true, false, false]}), "{end}");
}

#[test]
fn a_level_is_left_by_holding_the_button_and_not_by_a_tap() {
    let states = play("", &having_lit(1, 0), "tap jump;wait 40;tap leave;wait 60;state;press leave;wait 60");
    assert_eq!([&states[0]["game"]["screen"], &states[1]["game"]["screen"]], ["level", "island"]);
}

#[test]
fn a_jump_still_counts_a_tenth_of_a_second_after_the_edge() {
    let run = hero("press right", 80);
    let on_the_ground = run.iter().take_while(|hero| hero["standing"] == true).count();
    let rises = |late| {
        let jump = hero(&format!("press right;wait {};press jump", on_the_ground + late), 10);
        y(&jump[9]) < y(&run[0])
    };
    assert_eq!([6, 7].map(rises), [true, false]);
}

#[test]
fn a_jump_that_is_pressed_just_before_landing_is_not_lost() {
    let hop = hero("tap jump", 60);
    let in_the_air = hop.iter().take_while(|hero| hero["standing"] == false).count();
    let jumps_again = |early| {
        hero(&format!("tap jump;wait {};press jump", in_the_air - early), 20)[19]["standing"] == false
    };
    assert_eq!([5, 6].map(jumps_again), [true, false]);
}

#[test]
fn holding_jump_goes_twice_as_high_as_a_tap() {
    let ground = y(&hero("wait 1", 1)[0]);
    let [tapped, held] =
        ["tap jump", "press jump"].map(|line| ground - hero(line, 40).iter().map(y).fold(ground, f64::min));
    assert!(tapped > 12.0 && held > 1.9 * tapped, "{tapped} and {held}");
}

#[test]
fn the_console_holds_none_of_what_made_the_art() {
    let bundle = Console::new().bundle("wick");
    assert!(bundle.file("rules/hero.lua").is_some());
    assert!(["make-art", "art/paint.py"].iter().all(|name| bundle.file(name).is_none()));
}
