//! The few values that no snapshot can hold, and where a script keeps them.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

use super::{GLOBALS, Heap, Item, Object};
use crate::report::{Frame, LIBRARY, Report};

#[derive(Debug, Clone)]
pub enum Unkeepable {
    /// With where it waits.
    Coroutine(Vec<Frame>),
    Iterator,
    CaughtError,
}

impl Heap {
    /// Says what is wrong, if this heap could not be made live again.
    pub fn unkeepable(&self) -> Option<Report> {
        let (number, what) = (0..).zip(&self.objects).find_map(|(number, object)| match object {
            Object::Unkeepable(what) => Some((number, what)),
            _ => None,
        })?;
        let (what, way_out, frames) = match what {
            Unkeepable::Coroutine(frames) => (
                "a suspended coroutine",
                "finish it within the tick, or keep its progress in a table or a closure",
                frames.clone(),
            ),
            Unkeepable::Iterator => {
                ("an iterator of string.gmatch", "collect the matches in a table", Vec::new())
            }
            Unkeepable::CaughtError => ("an error of the console's", "keep tostring(err)", Vec::new()),
        };
        let holder = self.path_to(number).map_or("the game".into(), |path| format!("`{path}`"));
        let message =
            format!("{holder} holds {what} between ticks, which cannot be saved or rewound: {way_out}");
        Some(Report::new(message, frames))
    }

    /// An expression that gives this object, such as `enemies[3].brain`.
    fn path_to(&self, wanted: u32) -> Option<String> {
        let text = |number| String::from_utf8_lossy(self.text(number));
        let mut seen = FxHashSet::from_iter([GLOBALS]);
        let mut queue = VecDeque::from([(GLOBALS, String::new())]);
        while let Some((number, path)) = queue.pop_front() {
            if number == wanted {
                return Some(path);
            }
            let mut visit = |item, path: &dyn Fn() -> String| match item {
                Item::Object(number) if seen.insert(number) => queue.push_back((number, path())),
                _ => {}
            };
            for (key, value) in self.entries(number) {
                visit(value, &|| match key {
                    Item::Text(name) if path.is_empty() => text(name).into(),
                    _ if path.len() > 200 => path.clone(),
                    Item::Text(name) => format!("{path}.{}", text(name)),
                    Item::Whole(index) => format!("{path}[{index}]"),
                    _ => format!("{path}[...]"),
                });
            }
            visit(self.meta_of(number), &|| path.clone());
            for cell in self.cells_of(number).iter().map(|cell| self.cell(*cell)) {
                visit(cell.value, &|| {
                    if text(cell.file).ends_with(LIBRARY) { path.clone() } else { text(cell.name).into() }
                });
            }
        }
        None
    }
}
