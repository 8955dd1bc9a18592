//! Every list in a manifest has a limit, which is named when it is passed.

use multicart_engine::{
    cartridge::Manifest,
    limits::{ACTIONS, BINDINGS, BOTS, CHOICE_BYTES, CHOICES, MODES, OPTIONS, TABLE_OPTIONS},
};

use crate::support::Console;

const HEAD: &str = "id = 'big'\ntitle = 'Big'\nscript = 'main.lua'\n";

/// A TOML list of this many items, in each of which `N` becomes its number.
fn list(count: usize, item: &str) -> String {
    let items: Vec<_> = (0..count).map(|number| item.replace('N', &number.to_string())).collect();
    format!("[{}]", items.join(", "))
}

fn tables(modes: usize, ranked_options: usize) -> String {
    let (modes, options) =
        (list(modes, "{ id = 'mN' }"), list(ranked_options, "{ id = 'oN', ranked = true }"));
    format!("mode = {modes}\noption = {options}")
}

fn refusal(rest: &str) -> Option<String> {
    Manifest::parse(format!("{HEAD}{rest}").as_bytes()).err().map(|error| error.to_string())
}

#[test]
fn each_list_may_reach_its_limit_and_no_further() {
    for (limit, words, template, item) in [
        (MODES, "modes", "mode = LIST", "{ id = 'mN' }"),
        (OPTIONS, "options", "option = LIST", "{ id = 'oN' }"),
        (ACTIONS, "actions", "action = LIST", "{ id = 'aN' }"),
        (BOTS, "bots", "bots = LIST", "'bN'"),
        (CHOICES, "choices in option o", "option = [{ id = 'o', choices = LIST }]", "'cN'"),
        (MODES, "modes in option o", "option = [{ id = 'o', modes = LIST }]", "'play'"),
        (MODES, "modes in action a", "action = [{ id = 'a', modes = LIST }]", "'play'"),
        (BINDINGS, "keys in a list of action a", "action = [{ id = 'a', keys = LIST }]", "'A'"),
        (BINDINGS, "keys in a list of action a", "action = [{ id = 'a', seat_keys = [[], LIST] }]", "'A'"),
        (BINDINGS, "buttons in action a", "action = [{ id = 'a', buttons = LIST }]", "'east'"),
    ] {
        let with = |count| refusal(&template.replace("LIST", &list(count, item)));
        assert_eq!(with(limit), None, "{template}");
        assert!(with(limit + 1).unwrap().ends_with(&format!("limit of {limit} {words}")), "{template}");
    }
    let choice = |bytes| refusal(&format!("option = [{{ id = 'o', choices = ['{}'] }}]", "c".repeat(bytes)));
    assert_eq!(choice(CHOICE_BYTES), None);
    assert!(choice(CHOICE_BYTES + 1).unwrap().contains("limit of 256 bytes in a choice"));
}

#[test]
fn modes_times_ranked_options_have_a_limit_of_their_own() {
    assert_eq!(refusal(&tables(64, TABLE_OPTIONS / 64)), None);
    let problem = refusal(&tables(65, TABLE_OPTIONS / 64)).unwrap();
    assert!(problem.contains("4160 ranked options") && problem.contains("limit is 4096"), "{problem}");
}

#[test]
fn thousands_of_modes_and_ranked_options_are_listed_as_past_the_limit() {
    let console = Console::new();
    console.write("home/cartridges/big/main.lua", "function draw() end");
    for count in [3000, 15_000] {
        console.write("home/cartridges/big/cartridge.toml", format!("{HEAD}{}", tables(count, count)));
        assert!(console.listed("big")["problem"].as_str().unwrap().contains("limit of 1024 modes"));
        console.call("scores big", "").fails(1, "limit of 1024 modes");
    }
}
