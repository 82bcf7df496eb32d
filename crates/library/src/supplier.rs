//! The game's end of loading. No call waits for a device, but taking up a new map holds a frame.

use alloc::{format, string::String, sync::Arc, vec::Vec};

use asset::Pack;
use net::{MILLISECOND, Micros, SECOND};
use server::Beginning;
use vfs::{Error, Task, Worker};

use crate::loading::{Loader, Opened};
use crate::order::Delivery;
use crate::{Library, Order, Places, Stock, Tools};

const WATCH_EVERY: Micros = 500 * MILLISECOND;
/// After the same files have been read twice to no purpose, or a reload has been stopped.
const WATCH_SELDOM: Micros = 15 * SECOND;

struct Done {
    result: Result<Option<Delivery>, Error>,
    warnings: Vec<String>,
    salvage: Option<Arc<Library>>,
    /// Whether the root could change while it is mounted. A memory card cannot.
    may_change: bool,
}

struct Running {
    order: Order,
    task: Task<Done>,
    is_unasked: bool,
}

/// What came of an order.
pub struct Outcome {
    pub order: Order,
    /// If it went well the stock has changed, and a server must take up any world that is given.
    pub result: Result<Option<Beginning>, Error>,
    pub warnings: Vec<String>,
    /// Whether it came of [`Supplier::watch`].
    pub is_unasked: bool,
}

/// Holds the stock, and has a worker fulfil one order at a time.
pub struct Supplier {
    stock: Stock,
    pub tools: Tools,
    running: Option<Running>,
    /// What [`Self::watch`] orders, and when next.
    watched: Option<Order>,
    /// `None` after a reload has been stopped, until the time is known.
    watch_at: Option<Micros>,
    /// Said once, and not again while it stays the same.
    last_error: Option<Error>,
}

impl Supplier {
    pub fn new(stock: Stock, tools: Tools) -> Self {
        Self { stock, tools, running: None, watched: None, watch_at: Some(0), last_error: None }
    }

    pub fn stock(&self) -> &Stock {
        &self.stock
    }

    /// Replaces any order that is running.
    pub fn order(&mut self, worker: &mut dyn Worker, order: Order) {
        self.running = Some(Running { task: self.start(worker, &order), order, is_unasked: false });
    }

    /// The same, and if it fails [`Self::watch`] tries it again. Meanwhile the stock has whatever
    /// could be mounted.
    pub fn insist(&mut self, worker: &mut dyn Worker, order: Order) {
        self.watched = Some(order.clone());
        self.order(worker, order);
    }

    /// A mount that is insisted on will no longer start a map.
    pub fn keep_world(&mut self) {
        if let Some(Order::Mount { places, .. }) = &self.watched {
            self.watched = Some(Order::Refresh(places.clone()));
        }
    }

    /// Looks for a re-cook now and then. Call it while the stock is for a server of one's own.
    pub fn watch(&mut self, now: Micros, worker: &mut dyn Worker) {
        if self.running.is_none()
            && now >= *self.watch_at.get_or_insert(now + WATCH_SELDOM)
            && let Some(order) = self.watched.clone()
        {
            let task = self.start(worker, &order);
            self.running = Some(Running { order, task, is_unasked: true });
        }
    }

    /// Frees the worker of any mere watching.
    pub fn make_way(&mut self) {
        self.running.take_if(|running| running.is_unasked);
    }

    /// A reload is put off, and a mount is no longer insisted on.
    pub fn cancel(&mut self) {
        match self.running.take().map(|running| running.order) {
            Some(Order::Refresh(_)) => self.watch_at = None,
            Some(order) => _ = self.watched.take_if(|watched| *watched == order),
            None => {}
        }
    }

    pub fn is_running(&self) -> bool {
        self.running.is_some()
    }

    /// The order that is running, unless it is only a look at whether anything has changed, with
    /// how far it has come and has to go.
    pub fn busy_with(&self) -> Option<(&Order, (usize, usize))> {
        let Running { order, task, is_unasked } = self.running.as_ref()?;
        let bytes = task.progress().bytes();
        (!is_unasked || bytes.1 > 0).then_some((order, bytes))
    }

    /// Takes up a finished order. `upload` gets any new pack, and may take what the GPU needs.
    /// Where memory is short it first gets an empty one, for which it must free the last.
    pub fn poll(&mut self, now: Micros, upload: impl FnMut(&mut Pack)) -> Option<Outcome> {
        let Done { result, mut warnings, salvage, may_change } =
            self.running.as_mut()?.task.poll()?;
        let Running { order, task, is_unasked } = self.running.take()?;
        let error = result.as_ref().err().cloned();
        let is_repeated = is_unasked && error.is_some() && error == self.last_error;
        let was_costly = is_repeated && task.progress().bytes().0 > 0;
        self.watch_at = Some(now + if was_costly { WATCH_SELDOM } else { WATCH_EVERY });
        if self.watched.as_ref() == Some(&order) {
            self.last_error = error;
            if let Some(library) = salvage {
                self.stock.library = library;
            }
        }
        let result = match result {
            Ok(None) => return None,
            Err(_) if is_repeated => return None,
            Err(error) => Err(error),
            Ok(Some(delivery)) => Ok(self.take(delivery, upload, &mut warnings)),
        };
        if let (Order::Mount { places, .. } | Order::Refresh(places), Ok(_)) = (&order, &result) {
            // Looking costs allocations and reads, which a game with no root is spared.
            let has_root = self.stock.library.root.is_some() || matches!(order, Order::Refresh(_));
            self.watched = (may_change && has_root).then(|| Order::Refresh(places.clone()));
        }
        Some(Outcome { order, result, warnings, is_unasked })
    }

    fn take(
        &mut self,
        delivery: Delivery,
        mut upload: impl FnMut(&mut Pack),
        warnings: &mut Vec<String>,
    ) -> Option<Beginning> {
        let Delivery { library, recipe, opened, beginning } = delivery;
        (self.stock.library, self.stock.recipe) = (library, recipe);
        if let Some(Opened { mut pack, files }) = opened {
            if !files.is_empty() {
                upload(&mut Pack::default());
                let files = files.into_iter().filter_map(|it| it.bytes(&self.stock.library));
                if let lost @ 1.. = pack.fill_in(files) {
                    let cure = "Restart the game to get them back.";
                    warnings.push(format!("No memory is left for {lost} of the textures. {cure}"));
                }
            }
            upload(&mut pack);
            self.stock.pack = Arc::new(pack);
        }
        beginning
    }

    fn start(&self, worker: &mut dyn Worker, order: &Order) -> Task<Done> {
        let (order, stock, tools) = (order.clone(), self.stock.clone(), self.tools.clone());
        Task::start(worker, move |devices, progress| {
            let (warnings, salvage) = Default::default();
            let loader = Loader { devices, progress, tools: &tools, warnings, salvage };
            let result = loader.fulfil(&order, &stock);
            let may_change = match &order {
                Order::Mount { places: Places { root: Some(root), .. }, .. }
                | Order::Refresh(Places { root: Some(root), .. }) => {
                    root.contains("://") || devices.suits_a_cache(root)
                }
                _ => false,
            };
            let (warnings, salvage) = (loader.warnings.into_inner(), loader.salvage.into_inner());
            Done { result, warnings, salvage, may_change }
        })
    }
}
