//! Whoever first needs the network starts it, and whoever else waits helps it along.

use alloc::rc::Rc;
use core::cell::RefCell;
use core::future::poll_fn;
use core::task::{Poll, ready};

use super::stack::Stack;
use super::{NetworkError, Task};
use crate::Ipc;

enum State<I: Ipc> {
    Down,
    Starting(Task<Stack<I>>),
    Up(Rc<Stack<I>>),
}

/// The console's connection. Every clone is the same one, and it is not started until it is needed.
#[derive(Clone)]
pub struct Link<I: Ipc> {
    ipc: I,
    state: Rc<RefCell<State<I>>>,
}

impl<I: Ipc> Link<I> {
    pub fn new(ipc: I) -> Self {
        Self { ipc, state: Rc::new(RefCell::new(State::Down)) }
    }

    /// False from when a socket finds the network gone until it has been started again.
    pub fn is_up(&self) -> bool {
        matches!(*self.state.borrow(), State::Up(_))
    }

    pub(super) fn ipc(&self) -> &I {
        &self.ipc
    }

    pub(super) async fn up(&self) -> Result<Rc<Stack<I>>, NetworkError> {
        poll_fn(|_| self.step()).await
    }

    /// Has the network started anew, unless that has been done since `stack` was its stack.
    pub(super) fn lose(&self, stack: &Rc<Stack<I>>) {
        let mut state = self.state.borrow_mut();
        if matches!(&*state, State::Up(running) if Rc::ptr_eq(running, stack)) {
            *state = State::Down;
        }
    }

    /// The same, if `error` says that the network has gone.
    pub(super) fn lose_by(&self, error: &NetworkError, stack: &Rc<Stack<I>>) {
        if matches!(error, NetworkError::NoNetwork(_)) {
            self.lose(stack);
        }
    }

    fn step(&self) -> Poll<Result<Rc<Stack<I>>, NetworkError>> {
        let mut state = self.state.borrow_mut();
        loop {
            match &mut *state {
                State::Down => {
                    let ipc = self.ipc.clone();
                    *state =
                        State::Starting(Task::new(async move { Ok(Stack::start(&ipc).await?) }));
                }
                State::Starting(task) => {
                    let started = ready!(task.step());
                    *state = State::Down;
                    *state = State::Up(Rc::new(started?));
                }
                State::Up(stack) => return Poll::Ready(Ok(stack.clone())),
            }
        }
    }
}
