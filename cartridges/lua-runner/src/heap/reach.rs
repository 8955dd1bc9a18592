//! What a game can still get at, and the entries of weak tables that it cannot.

use super::{Graph, Id, IdMap, IdSet, Item, Object, Table, Text};

/// Weak tables are left alone until they hold on to this many values that nothing else does.
const MOST_SPENT: usize = 20_000;

/// The roots, and what they reach without passing through an object that is `known` to be reachable.
///
/// A `loose` table does not hold the objects that are its keys, and holds their values only if the key is reached.
pub fn reach(
    graph: Graph,
    roots: impl IntoIterator<Item = Id>,
    known: impl Fn(Id) -> bool,
    loose: impl Fn(&Table) -> bool,
) -> IdSet {
    let mut reached = IdSet::from_iter(roots);
    let mut unread = Vec::from_iter(reached.iter().copied());
    // By key, the values that are reached once it is.
    let mut waiting = IdMap::<Vec<Id>>::default();
    let mut held = Vec::new();
    while let Some(id) = unread.pop() {
        held.extend(waiting.remove(&id).into_iter().flatten());
        match graph.get(id) {
            Some(Object::Table(table)) if !table.object_keys().is_empty() && loose(table) => {
                for (key, value) in table.entries() {
                    match key.id().filter(|key| !known(*key) && !reached.contains(key)) {
                        Some(key) => waiting.entry(key).or_default().extend(value.id()),
                        None => held.extend(value.id()),
                    }
                }
            }
            Some(object) => object.each_held(|id| held.push(id)),
            None => {}
        }
        held.extend(graph.table(id).and_then(|table| table.meta().id()));
        unread.extend(held.drain(..).filter(|id| !known(*id) && reached.insert(*id)));
    }
    reached
}

/// The entries, as table and key, that it is time to take out of tables with weak keys.
///
/// Lua's collector takes nothing out, as it runs at other moments in a replay. These are the entries that no look-up
/// can find again, in tables that the rules have never walked. They depend on the game's state alone.
pub fn spent_weak_entries(graph: Graph) -> Vec<(Id, Id)> {
    let mode = Item::Text(Text::new(b"__mode"));
    let loose = |table: &Table| {
        let mode = || graph.table(table.meta().id()?)?.field(&mode);
        !table.walked() && matches!(mode(), Some(Item::Text(mode)) if mode.contains(&b'k'))
    };
    let tables = graph.changes.iter().filter_map(|(id, object)| Some((*id, object.table()?)));
    let tables: Vec<_> =
        tables.filter(|(_, table)| !table.object_keys().is_empty() && loose(table)).collect();
    if tables.is_empty() {
        return Vec::new();
    }

    let is_old = |id| graph.start.contains_key(&id);
    let roots = || graph.changes.keys().copied().filter(|id| is_old(*id));
    let needed = reach(graph, roots(), is_old, loose);
    let keys = tables
        .iter()
        .filter(|(id, _)| needed.contains(id))
        .flat_map(|(id, table)| table.object_keys().iter().filter_map(|key| Some((*id, key.id()?))));
    let spent: Vec<_> = keys.filter(|(_, key)| !is_old(*key) && !needed.contains(key)).collect();
    if spent.is_empty() {
        return spent;
    }

    let held = reach(graph, roots(), is_old, |_| false);
    let objects = held.difference(&needed).filter_map(|id| graph.get(*id));
    let values = spent.iter().filter_map(|(table, key)| graph.table(*table)?.field(&Item::Object(*key)));
    let size = objects.map(size_of_object).chain(values.map(size_of_item)).sum::<usize>();
    if size > MOST_SPENT { spent } else { Vec::new() }
}

/// Counted in values.
fn size_of_object(object: &Object) -> usize {
    match object {
        Object::Table(table) => 1 + table.items().map(size_of_item).sum::<usize>(),
        Object::Cell(cell) => size_of_item(&cell.value),
        _ => 1,
    }
}

fn size_of_item(item: &Item) -> usize {
    if let Item::Text(text) = item { 1 + text.len() / 16 } else { 1 }
}
