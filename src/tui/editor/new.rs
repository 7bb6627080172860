//! Choosing what a new map starts from.

use ratatui::layout::Rect;
use ratatui::text::Line;

use super::Editor;
use crate::dice::Seed;
use crate::table::{self, Density, Landscape, Map};
use crate::tui::keys::{Key, Keymap};
use crate::tui::preview;
use crate::tui::screen::{Context, Input, Screen, Transition};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Canvas, Field, Filled, Filling, Form, TextDialog};
use crate::tui::workpiece::{Original, Work};

#[derive(Debug, Clone, Copy)]
pub struct Sketch {
    width: i16,
    depth: i16,
    /// None for a bare table.
    theme: Option<table::Theme>,
    density: Density,
    seed: Seed,
}

impl Sketch {
    fn map(self) -> Map {
        let Self {
            width,
            depth,
            density,
            ..
        } = self;
        let landscape = self.theme.map(|theme| Landscape {
            width,
            depth,
            theme,
            density,
        });
        let generated = landscape.and_then(|it| it.generate(self.seed).ok());
        generated.unwrap_or_else(|| Map::open(width, depth).titled("New map", ""))
    }
}

pub struct NewMap {
    sketch: Sketch,
    map: Map,
    form: Form,
}

pub enum Action {
    Fill(Filling),
    Sketch(Sketch),
    Start,
    Leave,
}

impl Default for NewMap {
    fn default() -> Self {
        let sketch = Sketch {
            width: 48,
            depth: 48,
            theme: None,
            density: Density::default(),
            seed: Seed::fresh(),
        };
        Self {
            sketch,
            map: sketch.map(),
            form: Form::default(),
        }
    }
}

impl NewMap {
    fn fields(&self) -> Vec<Field<Action>> {
        let now = self.sketch;
        let themes = [None].into_iter().chain(table::Theme::ALL.map(Some));
        let name = |theme: &Option<table::Theme>| {
            theme.map_or("a bare table", table::Theme::name).to_owned()
        };
        let mut fields = vec![
            Field::button("Start drawing", Action::Start),
            side("Width", now.width, move |width| Sketch { width, ..now }).under("Table"),
            side("Depth", now.depth, move |depth| Sketch { depth, ..now }),
            Field::one_of("Start from", themes, &now.theme, name, |theme| {
                Action::Sketch(Sketch { theme, ..now })
            })
            .about("A generated table is fair to both sides, and you can draw over it."),
        ];
        if now.theme.is_some() {
            let (name, seed) = (|it: &Density| it.name().to_owned(), Seed::fresh());
            let sketch = |density| Action::Sketch(Sketch { density, ..now });
            fields.push(Field::one_of(
                "Scenery",
                Density::ALL,
                &now.density,
                name,
                sketch,
            ));
            fields.push(Field::button(
                "Set it out afresh",
                Action::Sketch(Sketch { seed, ..now }),
            ));
        }
        fields
    }
}

fn side(label: &str, cells: i16, sketch: impl Fn(i16) -> Sketch + 'static) -> Field<Action> {
    let (least, most) = (Map::SHORTEST_PLAYABLE_SIDE, Map::LONGEST_SIDE);
    let read = move |typed: &str| match typed.trim_end_matches('"').parse() {
        Ok(cells) if (least..=most).contains(&cells) => Ok(Action::Sketch(sketch(cells))),
        _ => Err(format!("give a number of inches from {least} to {most}")),
    };
    Field::typed(
        label,
        format!("{cells}\""),
        TextDialog::new(label, cells.to_string(), read),
    )
    .about("In inches. Most games are played on 48 by 48.")
}

impl Screen for NewMap {
    type Action = Action;

    fn keys(&self) -> Keymap<Action> {
        let keys = self.form.keys(&self.fields(), Keymap::new(), Action::Fill);
        keys.hint('s', Action::Start, "start")
            .hint(Key::ESC, Action::Leave, "back")
            .alias('q', Action::Leave)
    }

    fn act(&mut self, action: Action, _: &mut Context) -> Transition {
        let action = match action {
            Action::Fill(filling) => match self.form.fill(filling, self.fields()) {
                Filled::Action(action) => action,
                Filled::Transition(transition) => return transition,
            },
            action => action,
        };
        match action {
            Action::Fill(_) => Transition::Stay,
            Action::Sketch(sketch) => {
                (self.sketch, self.map) = (sketch, sketch.map());
                Transition::Stay
            }
            Action::Start => {
                Transition::replace(Editor::new(Work::on(self.map.clone(), Original::New)))
            }
            Action::Leave => Transition::Pop,
        }
    }

    fn input(&mut self, input: Input, cx: &mut Context) -> Transition {
        if self.form.mouse(&input, &self.fields()) {
            return self.act(Action::Fill(Filling::Open), cx);
        }
        Transition::Stay
    }

    fn prompt(&self, _: &Theme) -> Line<'static> {
        "Choose a table to draw on.".into()
    }

    fn draw(&mut self, area: Rect, canvas: &mut Canvas) {
        let [form, table] = preview::page("New map", "", 33, area, canvas);
        self.form
            .draw(&self.fields(), canvas.panel(form, ""), canvas);
        preview::draw_map(
            &self.map,
            canvas.panel(table, preview::map_title(&self.map)),
            canvas,
        );
    }
}
