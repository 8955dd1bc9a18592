//! Turns a picture into primitives.

use multicart_sdk::{
    Color, HEIGHT, WIDTH,
    console::{Area, Command, Picture, Rect, Shape},
};

use super::{
    DrawProblem, Load, Problems, Viewport,
    composer::{Budget, Composer},
    low_resolution::LowResolution,
    primitive::{Ink, Primitive, Shade},
    triangles::Triangles,
};

/// The primitives of the latest picture, and the glyphs and sprites that the next is likely to need.
#[derive(Default)]
pub struct Scene {
    pub problems: Problems,
    composition: Composition,
}

impl Scene {
    /// The primitives of a picture, back to front. The first hides the whole window.
    pub fn compose(&mut self, picture: &Picture, viewport: Viewport, load: Load<'_>) -> &[Primitive] {
        self.composition.compose(&picture.commands, false, viewport, load, &mut self.problems)
    }
}

/// The primitives of one surface: the window, or the pixels of a game with a low resolution.
#[derive(Default)]
pub(super) struct Composition {
    primitives: Vec<Primitive>,
    triangles: Triangles,
    /// For a screen's own shapes, and for those of a game that it embeds. Neither can spend the other's.
    budgets: [Budget; 2],
    /// One for each `Screen` in the picture, from the front.
    screens: Vec<LowResolution>,
}

impl Composition {
    /// Takes those commands that are `inset`, or else those that are not.
    pub fn compose(
        &mut self,
        commands: &[Command],
        inset: bool,
        viewport: Viewport,
        load: Load<'_>,
        problems: &mut Problems,
    ) -> &[Primitive] {
        let Self { primitives, triangles, budgets, screens } = self;
        let own = || commands.iter().enumerate().filter(|(_, command)| command.inset == inset);
        primitives.clear();
        triangles.join(own(), viewport);
        budgets.iter_mut().for_each(|budget| budget.start_frame(viewport.window));
        let mut screens_shown = 0;
        // Front to back, so that a game that draws too much loses its background and keeps its score and messages.
        for (index, command) in own().rev() {
            let budget = &mut budgets[usize::from(command.embedded)];
            let clip = if command.clip == Area::EVERYWHERE {
                viewport.canvas
            } else {
                viewport.bounds(command.clip).unwrap_or_default().intersection(viewport.canvas)
            };
            if budget.overdrawn || clip.is_empty() {
                continue;
            }
            let (additive, hard) = (command.additive, inset);
            let mut composer =
                Composer { problems, primitives, triangles, budget, load, viewport, clip, additive, hard };
            let composed = match &command.shape {
                Shape::Screen(screen) if !inset => {
                    if screens.len() == screens_shown {
                        screens.push(LowResolution::default());
                    }
                    let first =
                        commands[..index].iter().rposition(|command| !command.inset).map_or(0, |at| at + 1);
                    let bitmap = screens[screens_shown].draw(
                        &commands[first..index],
                        screen.resolution,
                        load,
                        composer.problems,
                    );
                    screens_shown += 1;
                    composer.screen(screen, bitmap)
                }
                _ => composer.command(index, command),
            };
            if let Err(overdraft) = composed {
                budget.overdrawn = true;
                problems.report(DrawProblem::Overdrawn(overdraft));
            }
        }
        screens.truncate(screens_shown);
        let ink = Ink::Block(Shade::flat(if inset { Color::BLACK } else { backdrop(commands) }));
        primitives.push(Primitive { bounds: viewport.window, clip: viewport.window, ink, additive: false });
        primitives.reverse();
        primitives
    }
}

/// What lies behind everything: the colour of the first opaque rectangle as large as the canvas, even if that is
/// being shaken or slid aside.
fn backdrop(commands: &[Command]) -> Color {
    let color = commands
        .iter()
        .filter(|command| !command.inset && !command.additive && command.turn == 0.0)
        .find_map(|command| match command.shape {
            Shape::Rect(Rect { area, color, outline: 0.0, .. })
                if area.width >= WIDTH && area.height >= HEIGHT =>
            {
                Some(color).filter(|color| color.a == 255)
            }
            _ => None,
        });
    color.unwrap_or(Color::BLACK)
}
