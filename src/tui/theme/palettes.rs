//! The four palettes. Dark and light keep to the 256 colours that nearly every terminal has.

use ratatui::style::{Color, Style};

use super::{Glyphs, Palette, SeatStyles, Theme};

const PLAIN: Style = Style::new();

pub const fn ink(colour: u8) -> Style {
    PLAIN.fg(Color::Indexed(colour))
}

pub const fn inked(colour: u8, paper: u8) -> Style {
    ink(colour).bg(Color::Indexed(paper))
}

const fn seat(name: u8, counter: Style, numeral: u8, spent: Style, zone: u8) -> SeatStyles {
    SeatStyles {
        name: ink(name).bold(),
        counter: counter.bold(),
        lit: counter.bold().reversed(),
        numeral: counter.fg(Color::Indexed(numeral)),
        spent,
        zone: ink(zone),
    }
}

/// Of the 256 colours, the darkest that are not grey still glare over a large area.
pub const SOFT_REACH: [Style; 3] = [
    ink(71).bg(Color::Rgb(28, 62, 36)),
    ink(73).bg(Color::Rgb(24, 54, 66)),
    ink(139).bg(Color::Rgb(48, 40, 60)),
];

pub fn dark(glyphs: Glyphs) -> Theme {
    Theme {
        palette: Palette::Dark,
        glyphs,
        text: inked(252, 233),
        strong: ink(231).bold(),
        dim: ink(245),
        heading: ink(180).bold(),
        border: ink(240),
        bar: inked(252, 236),
        key: ink(222).bold(),
        selected: inked(231, 238),
        good: ink(114),
        warning: ink(215),
        bad: ink(203),
        cursor: inked(16, 226).bold(),
        path: ink(229).bold(),
        seats: [
            seat(210, inked(231, 124), 210, inked(174, 52), 167),
            seat(75, inked(231, 26), 117, inked(110, 17), 69),
            seat(120, inked(16, 77), 22, inked(151, 28), 71),
            seat(213, inked(231, 127), 219, inked(182, 53), 170),
            seat(223, inked(16, 180), 94, inked(223, 94), 178),
        ],
        reach: [inked(71, 22), inked(73, 23), inked(109, 237)],
        blast: inked(222, 130),
        hidden: inked(237, 16),
    }
}

pub fn light(glyphs: Glyphs) -> Theme {
    Theme {
        palette: Palette::Light,
        glyphs,
        text: inked(235, 231),
        strong: ink(16).bold(),
        dim: ink(242),
        heading: ink(94).bold(),
        border: ink(248),
        bar: inked(235, 253),
        key: ink(94).bold(),
        selected: inked(16, 223),
        good: ink(28),
        warning: ink(130),
        bad: ink(160),
        cursor: inked(226, 16).bold(),
        path: ink(90).bold(),
        seats: [
            seat(160, inked(231, 160), 217, inked(88, 217), 167),
            seat(26, inked(231, 26), 153, inked(18, 153), 33),
            seat(28, inked(231, 28), 157, inked(22, 151), 34),
            seat(127, inked(231, 127), 219, inked(53, 219), 170),
            seat(94, inked(231, 94), 223, inked(58, 180), 136),
        ]
        .map(|seat| SeatStyles {
            lit: seat.name.bg(Color::Indexed(226)),
            ..seat
        }),
        reach: [inked(28, 157), inked(30, 159), inked(242, 253)],
        blast: inked(124, 215),
        hidden: inked(244, 248),
    }
}

pub fn sixteen(glyphs: Glyphs) -> Theme {
    let seat = |colour, lettering| SeatStyles {
        name: PLAIN.fg(colour).bold(),
        counter: PLAIN.fg(lettering).bg(colour).bold(),
        lit: PLAIN.fg(colour).bg(lettering).bold(),
        numeral: PLAIN.fg(lettering).bg(colour),
        spent: PLAIN.fg(colour).bold(),
        zone: PLAIN.fg(colour),
    };
    Theme {
        palette: Palette::Sixteen,
        heading: PLAIN.yellow().bold(),
        border: PLAIN.dark_gray(),
        key: PLAIN.cyan().bold(),
        good: PLAIN.green(),
        warning: PLAIN.yellow(),
        bad: PLAIN.red().bold(),
        cursor: PLAIN.black().on_yellow(),
        path: PLAIN.magenta().bold(),
        seats: [
            seat(Color::Red, Color::White),
            seat(Color::Blue, Color::White),
            seat(Color::Green, Color::Black),
            seat(Color::Magenta, Color::White),
            seat(Color::Cyan, Color::Black),
        ],
        reach: [
            PLAIN.green().bold(),
            PLAIN.yellow().bold(),
            PLAIN.cyan().bold(),
        ],
        blast: PLAIN.black().on_yellow(),
        hidden: PLAIN.dark_gray().dim(),
        ..mono(glyphs)
    }
}

pub fn mono(glyphs: Glyphs) -> Theme {
    let seat = |plain: Style| SeatStyles {
        name: PLAIN.bold(),
        counter: plain.reversed(),
        lit: plain.reversed().bold().underlined(),
        numeral: plain.reversed(),
        spent: plain.bold(),
        zone: PLAIN,
    };
    Theme {
        palette: Palette::Mono,
        glyphs,
        text: PLAIN,
        strong: PLAIN.bold(),
        dim: PLAIN.dim(),
        heading: PLAIN.bold(),
        border: PLAIN.dim(),
        bar: PLAIN,
        key: PLAIN.bold(),
        selected: PLAIN.reversed(),
        good: PLAIN,
        warning: PLAIN.bold(),
        bad: PLAIN.bold(),
        cursor: PLAIN.reversed().bold().underlined(),
        path: PLAIN.bold(),
        seats: [PLAIN, PLAIN, PLAIN, PLAIN, PLAIN.italic()].map(seat),
        reach: [PLAIN.bold(), PLAIN.bold(), PLAIN.bold()],
        blast: PLAIN.reversed(),
        hidden: PLAIN.dim(),
    }
}
