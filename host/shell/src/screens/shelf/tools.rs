//! The buttons above the grid, and what stands in its place when it is empty.

use multicart_sdk::Weight;

use super::{details::SIDE, finder::ShelfView, search::Search};
use crate::{
    screens::{
        Context, Ui, icons, logo,
        theme::{BODY, CONTENT, HEADING, MUTED, TEXT},
        widgets::Tool,
    },
    shelf_file::ShelfOrder,
};

pub const ORDERS: [(ShelfOrder, &str); 4] = [
    (ShelfOrder::Standard, "Bundled first"),
    (ShelfOrder::Title, "By title"),
    (ShelfOrder::MostPlayed, "Most played"),
    (ShelfOrder::Newest, "Newest"),
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ShelfTool {
    All,
    Favourites,
    Recent,
    /// It names a view that no button leads to.
    Here,
    Sort,
    Letters,
    Search,
}

pub fn tools(view: &ShelfView, search: &Search, cx: &Context) -> Vec<Tool<ShelfTool>> {
    let tool = |key, label: &str, of: ShelfView| Tool {
        is_on: *view == of && !search.is_in_use(),
        ..Tool::new(key, label)
    };
    let here = match view {
        ShelfView::Folder(path) => path.file_name().map(|name| name.display().to_string()),
        ShelfView::Added(_) => Some(String::from("Just added")),
        ShelfView::Favourites | ShelfView::Recent => None,
    };
    let order = ORDERS.iter().position(|(order, _)| *order == cx.shelf.get().sort).unwrap_or(0);
    let sort = Tool::chooser(ShelfTool::Sort, ORDERS.map(|(_, name)| name.to_owned()).into(), order);
    let mut tools = vec![
        tool(ShelfTool::All, "All games", ShelfView::default()),
        Tool { icon: Some(icons::star), ..tool(ShelfTool::Favourites, "Favourites", ShelfView::Favourites) },
        Tool { icon: Some(icons::clock), ..tool(ShelfTool::Recent, "Recent", ShelfView::Recent) },
    ];
    tools.extend(
        here.map(|name: String| Tool { width: Some(136.0), ..tool(ShelfTool::Here, &name, view.clone()) }),
    );
    tools.extend([
        Tool { icon: Some(icons::sort), at_right: true, ..sort },
        Tool { at_right: true, ..Tool::new(ShelfTool::Letters, "A–Z") },
        Tool {
            icon: Some(icons::search),
            is_on: search.is_in_use(),
            at_right: true,
            width: Some(SIDE.width),
            ..Tool::new(ShelfTool::Search, search.label())
        },
    ]);
    tools
}

/// Says why there is nothing to show, about the point `x`.
pub fn draw_nothing(ui: &mut Ui, x: f32, view: &ShelfView, search: &Search) {
    let (title, advice) = match view {
        _ if !search.text.is_empty() => (
            format!("No game matches “{}”", search.text),
            "Every folder was searched. Try fewer letters.".into(),
        ),
        ShelfView::Favourites => {
            ("No favourites yet".into(), "Add a game under More, or click its star.".into())
        }
        ShelfView::Recent => ("Nothing played yet".into(), "The games that you play come here.".into()),
        ShelfView::Folder(_) | ShelfView::Added(_) => ("Nothing here yet".to_owned(), String::new()),
    };
    logo::mark(ui, x, 320.0, 2.0);
    ui.label(&title, (x, 416.0), CONTENT.width - SIDE.width, HEADING, Weight::Bold, TEXT).center();
    ui.text(advice, x, 456.0, BODY, MUTED).center();
}
