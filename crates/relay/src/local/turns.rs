//! Decides whose questions a local model takes next.

/// Jobs that wait for the model, each with the work that it takes.
pub(super) struct Turns<J> {
    /// Oldest first.
    waiting: Vec<(usize, J)>,
    oldest_goes_next: bool,
}

impl<J> Turns<J> {
    pub fn new() -> Self {
        Self { waiting: Vec::new(), oldest_goes_next: false }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty()
    }

    pub fn push(&mut self, work: usize, job: J) {
        self.waiting.push((work, job));
    }

    /// The jobs to run together. Turns go to the smallest and the oldest job by turns, so neither one argument nor a
    /// long run starves the other. Small jobs fill the rest of `capacity`, as they are faster in a batch.
    pub fn take(&mut self, capacity: usize) -> Vec<J> {
        let mut next = if self.oldest_goes_next && !self.is_empty() { Some(0) } else { self.smallest() };
        self.oldest_goes_next = !self.oldest_goes_next;
        let (mut taken, mut total) = (Vec::new(), 0);
        while let Some(index) = next {
            let (work, job) = self.waiting.remove(index);
            total += work;
            taken.push(job);
            next = self.smallest().filter(|&index| total + self.waiting[index].0 <= capacity);
        }
        taken
    }

    fn smallest(&self) -> Option<usize> {
        (0..self.waiting.len()).min_by_key(|&index| self.waiting[index].0)
    }
}

#[cfg(test)]
mod tests {
    use super::Turns;

    #[test]
    fn one_argument_overtakes_long_runs() {
        let mut turns = Turns::new();
        (0..30).for_each(|_| turns.push(16, "run"));
        turns.push(1, "student");
        assert!([turns.take(16), turns.take(16)].concat().contains(&"student"));
    }

    #[test]
    fn a_stream_of_single_arguments_does_not_starve_a_run() {
        let mut turns = Turns::new();
        turns.push(16, "run");
        (0..100).for_each(|_| turns.push(1, "student"));
        assert_eq!([turns.take(16), turns.take(16)], [vec!["student"; 16], vec!["run"]]);
    }
}
