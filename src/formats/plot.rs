//! Line plots as SVG: panels one above another, which share their horizontal axis.

use std::fmt::Write;

use itertools::Itertools;

use super::visible::xml;

const WIDTH: f64 = 720.0;
const LEFT: f64 = 72.0;
const RIGHT: f64 = WIDTH - 28.0;
const TITLE_HEIGHT: f64 = 36.0;
/// Above a panel's frame, for its label and legend; the frame; and below it, for the numbers.
const HEADING: f64 = 28.0;
const FRAME: f64 = 160.0;
const FOOTING: f64 = 24.0;
/// A series with more points than this has no dots.
const MOST_DOTS: usize = 60;
/// From the palette of Okabe and Ito, which colour-blind readers can tell apart.
const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"];

#[derive(Clone, Debug, Default)]
pub struct Plot {
    pub title: String,
    pub x_label: String,
    pub panels: Vec<Panel>,
    /// Places on the horizontal axis to draw a labelled line at.
    pub marks: Vec<(f64, String)>,
}

#[derive(Clone, Debug, Default)]
pub struct Panel {
    pub y_label: String,
    /// A value that the vertical axis reaches at least, such as 100 for percentages.
    pub y_reach: f64,
    pub series: Vec<Series>,
}

#[derive(Clone, Debug, Default)]
pub struct Series {
    /// For the legend. An empty name is left out of it.
    pub name: String,
    /// From left to right, with no negative numbers. A value that is not finite leaves a gap.
    pub points: Vec<(f64, f64)>,
    /// Whether each value holds until the next point, instead of sloping towards it.
    pub is_stepped: bool,
}

/// An axis from zero, with ticks at round numbers.
struct Axis {
    tick: f64,
    ticks: u32,
    /// Where it starts and ends in the picture.
    pixels: (f64, f64),
}

impl Axis {
    fn new(values: impl Iterator<Item = f64>, pixels: (f64, f64)) -> Self {
        let values: Vec<f64> = values.filter(|value| value.is_finite()).collect();
        let reach = values.iter().copied().reduce(f64::max).filter(|&reach| reach > 0.0).unwrap_or(1.0);
        let magnitude = libm::pow(10.0, libm::log10(reach / 5.0).floor());
        let mut round = [1.0, 2.0, 5.0].into_iter().map(|factor| factor * magnitude);
        let tick = round.find(|tick| reach / tick <= 6.0).unwrap_or(10.0 * magnitude);
        let tick = if values.iter().all(|value| value.fract() == 0.0) { tick.max(1.0) } else { tick };
        Self { tick, ticks: (reach / tick).ceil() as u32, pixels }
    }

    fn at(&self, value: f64) -> f64 {
        self.pixels.0 + (self.pixels.1 - self.pixels.0) * value / (self.tick * f64::from(self.ticks))
    }

    fn ticks(&self) -> impl Iterator<Item = (f64, String)> + '_ {
        let decimals = (-libm::log10(self.tick).floor()).max(0.0) as usize;
        (0..=self.ticks).map(|index| f64::from(index) * self.tick).map(move |value| {
            (self.at(value), if value < 1e7 { format!("{value:.decimals$}") } else { format!("{value:.1e}") })
        })
    }
}

impl Plot {
    pub fn svg(&self) -> String {
        let top_of = |panel: usize| TITLE_HEIGHT + panel as f64 * (HEADING + FRAME + FOOTING);
        let height = top_of(self.panels.len()) + 28.0;
        let points = self.panels.iter().flat_map(|panel| &panel.series).flat_map(|series| &series.points);
        let across = Axis::new(points.map(|point| point.0).chain(self.marks.iter().map(|mark| mark.0)), (LEFT, RIGHT));
        let mut out = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{WIDTH}\" height=\"{height}\" viewBox=\"0 0 {WIDTH} {height}\" \
             role=\"img\" font-family=\"sans-serif\" font-size=\"12\">\n<title>{}</title>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n",
            xml(&self.title)
        );
        text(&mut out, (WIDTH / 2.0, 24.0), r#"text-anchor="middle" font-size="15""#, &self.title);
        for (index, panel) in self.panels.iter().enumerate() {
            let top = top_of(index) + HEADING;
            panel.draw(&mut out, &across, top);
            for (x, label) in self.marks.iter().map(|(x, label)| (across.at(*x), label)) {
                let _ = writeln!(out, r#"<path d="M{x:.1} {top}v{FRAME}" stroke="dimgray" stroke-dasharray="4 3"/>"#);
                let (x, anchor) = if x < WIDTH / 2.0 { (x + 4.0, "start") } else { (x - 4.0, "end") };
                if index == 0 {
                    text(&mut out, (x, top + 14.0), &format!(r#"text-anchor="{anchor}" fill="dimgray""#), label);
                }
            }
        }
        text(&mut out, ((LEFT + RIGHT) / 2.0, height - 12.0), r#"text-anchor="middle""#, &self.x_label);
        out + "</svg>\n"
    }
}

impl Panel {
    fn draw(&self, out: &mut String, across: &Axis, top: f64) {
        let bottom = top + FRAME;
        let values = self.series.iter().flat_map(|series| &series.points).map(|point| point.1);
        let up = Axis::new(values.chain([self.y_reach]), (bottom, top));
        for (y, label) in up.ticks() {
            let _ = writeln!(out, r#"<path d="M{LEFT} {y:.1}H{RIGHT}" stroke="gainsboro"/>"#);
            text(out, (LEFT - 6.0, y + 4.0), r#"text-anchor="end""#, &label);
        }
        for (x, label) in across.ticks() {
            let _ = writeln!(out, r#"<path d="M{x:.1} {bottom}v4" stroke="gray"/>"#);
            text(out, (x, bottom + 17.0), r#"text-anchor="middle""#, &label);
        }
        let _ = writeln!(out, r#"<path d="M{LEFT} {top}V{bottom}H{RIGHT}" fill="none" stroke="gray"/>"#);
        text(out, (LEFT, top - 10.0), r#"font-weight="bold""#, &self.y_label);
        let mut legend = String::new();
        for (series, colour) in self.series.iter().zip(COLOURS.iter().cycle()) {
            series.draw(out, across, &up, colour);
            if !series.name.is_empty() {
                let _ = write!(legend, r#"<tspan dx="12" fill="{colour}">● {}</tspan>"#, xml(&series.name));
            }
        }
        if !legend.is_empty() {
            let _ = writeln!(out, r#"<text x="{RIGHT}" y="{}" text-anchor="end">{legend}</text>"#, top - 10.0);
        }
    }
}

impl Series {
    fn draw(&self, out: &mut String, across: &Axis, up: &Axis, colour: &str) {
        // Of many points that fall on one pixel, the first stands for all.
        let placed = (self.points.iter())
            .map(|&(x, y)| (across.at(x), y.is_finite().then(|| up.at(y))))
            .dedup_by(|a, b| (a.0.round(), a.1.map(f64::round)) == (b.0.round(), b.1.map(f64::round)));
        let (mut path, mut is_drawing) = (String::new(), false);
        for (x, y) in placed {
            if is_drawing && self.is_stepped {
                let _ = write!(path, "H{x:.1}");
            }
            if let Some(y) = y {
                let _ = write!(path, "{}{x:.1} {y:.1}", if is_drawing { 'L' } else { 'M' });
                if self.points.len() <= MOST_DOTS {
                    let _ = writeln!(out, r#"<circle cx="{x:.1}" cy="{y:.1}" r="2.5" fill="{colour}"/>"#);
                }
            }
            is_drawing = y.is_some();
        }
        let _ = writeln!(out, r#"<path d="{path}" fill="none" stroke="{colour}" stroke-width="2"/>"#);
    }
}

fn text(out: &mut String, (x, y): (f64, f64), attributes: &str, content: &str) {
    let _ = writeln!(out, r#"<text x="{x:.1}" y="{y:.1}" {attributes}>{}</text>"#, xml(content));
}
