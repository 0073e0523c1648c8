//! Interleaved rounds on the thread's own CPU clock.

use cpu_time::ThreadTime;

use crate::contestants::Name;

/// One measured number.
pub struct Figure {
    pub workload: &'static str,
    pub n: usize,
    pub contestant: Name,
    /// The JSON key: `ns`, or what was counted.
    pub unit: &'static str,
    pub value: f64,
}

/// Nanoseconds for each of the `count` things that `work` does.
pub fn time(count: usize, work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_nanos() as f64 / count as f64
}

/// Runs each entrant once a round, so that all meet the same noise, and gives each one's median.
pub fn medians(entrants: usize, rounds: u32, mut run: impl FnMut(usize, u32) -> f64) -> Vec<f64> {
    let mut times = vec![Vec::new(); entrants];
    for round in 0..rounds {
        times
            .iter_mut()
            .enumerate()
            .for_each(|(entrant, times)| times.push(run(entrant, round)));
    }
    let median = |mut times: Vec<f64>| {
        *times
            .select_nth_unstable_by(rounds as usize / 2, f64::total_cmp)
            .1
    };
    times.into_iter().map(median).collect()
}

/// The median of one thing's rounds.
pub fn median(rounds: u32, count: usize, mut work: impl FnMut()) -> f64 {
    medians(1, rounds, |_, _| time(count, &mut work))[0]
}
