//! A measured mean, and how far it can be trusted.

use std::fmt;

pub struct Mean {
    pub value: f64,
    /// Half the width of the 95% interval.
    interval: f64,
}

impl Mean {
    pub fn of(samples: impl Iterator<Item = f64>) -> Self {
        let samples: Vec<f64> = samples.collect();
        let count = samples.len() as f64;
        let value = samples.iter().sum::<f64>() / count;
        let variance = samples.iter().map(|sample| (sample - value).powi(2)).sum::<f64>() / count;
        Self { value, interval: 1.96 * (variance / count).sqrt() }
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = f.precision().unwrap_or(2);
        write!(f, "{:+.digits$} ± {:.digits$}", self.value, self.interval)
    }
}
