//! Columns for a terminal.

use std::fmt::{self, Display};

pub struct Table(Vec<Vec<String>>);

impl Table {
    pub fn new(headings: &[&str]) -> Self {
        Self(vec![headings.iter().map(|&heading| heading.to_owned()).collect()])
    }

    pub fn row(&mut self, cells: &[&dyn Display]) {
        self.0.push(cells.iter().map(ToString::to_string).collect());
    }
}

/// A column of figures is set to the right, and any other to the left.
impl Display for Table {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let is_figure =
            |cell: &String| cell.chars().all(|c| c.is_ascii_digit() || ".:%-".contains(c));
        let set = |(index, cell): (usize, &String)| {
            let column = self.0.iter().map(|row| &row[index]);
            let width = column.clone().map(|cell| cell.chars().count()).max().unwrap_or(0);
            if column.skip(1).all(is_figure) {
                format!("{cell:>width$}")
            } else {
                format!("{cell:<width$}")
            }
        };
        let line = |row: &Vec<String>| {
            Vec::from_iter(row.iter().enumerate().map(set)).join("  ").trim_end().to_owned()
        };
        formatter.write_str(&Vec::from_iter(self.0.iter().map(line)).join("\n"))
    }
}
