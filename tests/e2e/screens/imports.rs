//! The rules of the screens' own source: who imports whom.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    path::Path,
};

use regex::Regex;

use crate::support::checkout;

const FOLDER: &str = "host/shell/src/screens";
/// The file in that folder that declares the modules, and the path by which they name it.
const ROOT_FILE: &str = "mod.rs";
const ROOT: &str = "screens::";

type Graph = BTreeMap<String, BTreeSet<String>>;

/// Each file's module path under the root, and its code without comments and tests.
fn sources(folder: &Path, module: &[String]) -> Vec<(Vec<String>, String)> {
    let read = |entry: std::io::Result<fs::DirEntry>| {
        let path = entry.unwrap().path();
        let name = path.file_stem().unwrap().to_str().unwrap();
        let module = [module, &Vec::from_iter((name != "mod").then(|| name.to_owned()))].concat();
        if path.is_dir() {
            return sources(&path, &module);
        }
        let text = fs::read_to_string(&path).unwrap();
        let code = text.lines().take_while(|line| *line != "mod tests {");
        vec![(module, code.filter(|line| !line.trim_start().starts_with("//")).collect())]
    };
    let is_root = |entry: &fs::DirEntry| module.is_empty() && entry.file_name() == ROOT_FILE;
    fs::read_dir(folder).unwrap().filter(|entry| !entry.as_ref().is_ok_and(is_root)).flat_map(read).collect()
}

/// The first name of each path that `text` starts with: `a` of `a::b`, and `a` and `c` of `{a::{b}, c}`.
fn first_names(text: &str) -> Vec<&str> {
    let name =
        |at: usize| text[at..].trim_start().split(|it: char| !it.is_alphanumeric() && it != '_').next();
    let (mut names, mut depth) = (Vec::from_iter(name(0)), 0);
    for (at, character) in text.char_indices() {
        depth += i32::from(character == '{') - i32::from(character == '}');
        match (depth, character) {
            (0, _) => break,
            (1, '{' | ',') => names.extend(name(at + 1)),
            _ => {}
        }
    }
    names.into_iter().filter(|name| !name.is_empty()).collect()
}

/// What each top-level module imports. A name that the root re-exports counts as the module that it comes from.
fn imports() -> Graph {
    let root = fs::read_to_string(checkout(FOLDER).join(ROOT_FILE)).unwrap();
    let mut homes = BTreeMap::new();
    for export in Regex::new("pub use (?:crate::)?([a-z_]+)::([^;]+);").unwrap().captures_iter(&root) {
        homes.extend(first_names(&export[2]).into_iter().map(|name| (name.to_owned(), export[1].to_owned())));
    }
    let mut graph = Graph::new();
    for (module, code) in sources(&checkout(FOLDER), &[]) {
        let paths =
            [ROOT, &"super::".repeat(module.len())].map(|root| code.split(root).skip(1).collect::<Vec<_>>());
        let used = paths.concat().into_iter().flat_map(first_names);
        let used =
            used.map(|name| homes.get(name).map_or(name, String::as_str)).filter(|used| *used != module[0]);
        graph.entry(module[0].clone()).or_default().extend(used.map(str::to_owned));
    }
    graph
}

/// Takes away modules that import none of the rest, until only those in or behind a circle are left.
fn circles(mut graph: Graph) -> Graph {
    while let Some(leaf) = graph.keys().find(|it| graph[*it].iter().all(|used| !graph.contains_key(used))) {
        graph.remove(&leaf.clone());
    }
    graph
}

#[test]
fn the_screens_import_each_other_in_no_circle() {
    let mut graph = imports();
    assert_eq!(circles(graph.clone()), Graph::new());
    // The shelf reaches the widgets by name and the context through a re-export, so each of these closes a circle.
    for module in ["widgets", "context"] {
        let mut graph = graph.clone();
        graph.get_mut(module).unwrap().insert("shelf".into());
        assert!(circles(graph).contains_key(module));
    }
    let widgets = graph.remove("widgets").unwrap();
    assert!(!widgets.contains("screen") && !widgets.contains("route"), "a widget can open a screen");
}
