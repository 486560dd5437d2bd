//! The processes of a run: those of `mpirun` with the `mpi` feature, and otherwise this one.

pub use chosen::{World, with_world};
use devblas::Result;

#[cfg(feature = "mpi")]
mod chosen {
    use mpi::traits::Communicator;

    pub use mpi::topology::SimpleCommunicator as World;

    pub fn with_world<T>(body: impl FnOnce(&World) -> T) -> T {
        let universe = mpi::initialize().expect("MPI starts once");
        body(&universe.world())
    }

    impl super::Ring for World {
        fn pass(&self, values: &mut [f64], steps: i32) {
            let neighbour = |steps: i32| self.process_at_rank((self.rank() + steps).rem_euclid(self.size()));
            mpi::point_to_point::send_receive_replace_into(values, &neighbour(steps), &neighbour(-steps));
        }
    }
}

#[cfg(not(feature = "mpi"))]
mod chosen {
    pub struct World;

    pub fn with_world<T>(body: impl FnOnce(&World) -> T) -> T {
        body(&World)
    }

    impl super::Ring for World {
        fn pass(&self, _values: &mut [f64], _steps: i32) {}
    }

    impl devblas::dft::Ranks for World {
        fn index(&self) -> usize {
            0
        }

        fn count(&self) -> usize {
            1
        }

        fn sum(&self, _values: &mut [f64]) -> super::Result<()> {
            Ok(())
        }
    }
}

pub trait Ring {
    /// Every rank sends its values this many ranks up, and takes those that arrive.
    fn pass(&self, values: &mut [f64], steps: i32);

    /// Sends what `ask` writes to the rank below, and returns what its `answer` makes of that.
    ///
    /// The neighbours wait for both passes, so an error is returned only after them.
    fn exchange(
        &self,
        length: usize,
        ask: impl FnOnce(&mut [f64]) -> Result<()>,
        answer: impl FnOnce(&mut [f64]) -> Result<()>,
    ) -> Result<Vec<f64>> {
        let mut values = vec![0.0; length];
        let asked = ask(&mut values);
        self.pass(&mut values, -1);
        let answered = asked.and_then(|()| answer(&mut values));
        self.pass(&mut values, 1);
        answered.map(|()| values)
    }
}

#[cfg(test)]
#[test]
fn a_failed_exchange_makes_both_passes() {
    struct Log(std::cell::RefCell<Vec<i32>>);
    impl Ring for Log {
        fn pass(&self, _values: &mut [f64], steps: i32) {
            self.0.borrow_mut().push(steps);
        }
    }
    let [first, second] = ["first", "second"].map(|text| devblas::Error::new(devblas::ErrorKind::OutOfMemory, text));
    for (asked, expected) in [(Err(first.clone()), first), (Ok(()), second.clone())] {
        let ring = Log(Default::default());
        assert_eq!(ring.exchange(1, |_| asked, |_| Err(second.clone())), Err(expected));
        assert_eq!(ring.0.take(), [-1, 1]);
    }
}
