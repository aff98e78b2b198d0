// On every page: starts the service worker, sets the app's badge, and works the offer of notifications.
// The stylesheet shows the words that fit `data-push` on <html>.
"use strict";

(() => {
  const STALE_AFTER_MS = 60_000;
  const { device, waiting } = document.currentScript.dataset;
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  const canPush = "serviceWorker" in navigator && "PushManager" in window && "Notification" in window;

  function ability() {
    if (!isSecureContext) return "insecure";
    // Only an iPhone or an iPad has both of these, and an iPad calls itself a Mac.
    const isApple = "standalone" in navigator && navigator.maxTouchPoints > 0;
    if (!canPush) return isApple && !isInstalled ? "uninstalled" : "unable";
    return { denied: "blocked", granted: "allowed" }[Notification.permission] ?? "unasked";
  }
  const showAbility = () => (document.documentElement.dataset.push = ability());

  async function register() {
    await navigator.serviceWorker.register("/service-worker.js", { updateViaCache: "none" });
    return navigator.serviceWorker.ready;
  }

  async function closeNotificationsOfThisPage(registration) {
    for (const shown of document.hidden ? [] : await registration.getNotifications()) {
      if (new URL(shown.data.path, location).pathname === location.pathname) shown.close();
    }
  }

  const ACTIONS = {
    async on() {
      // First of all, since Safari asks only straight after a tap.
      if ((await Notification.requestPermission()) !== "granted") {
        throw new subscription.Refusal("The browser was not allowed to show notifications.");
      }
      await subscription.start(await register());
    },
    off: async () => subscription.stop(await register()),
    decline: subscription.decline,
  };

  async function act(button, box) {
    const status = box.querySelector("[role=status]");
    if (box.ariaBusy) return;
    [box.ariaBusy, status.textContent] = ["true", "One moment…"];
    try {
      await ACTIONS[button.dataset.pushAction]();
      if (!button.dataset.done) return location.reload();
      status.textContent = button.dataset.done;
      box.classList.add("answered");
    } catch (error) {
      const isOurs = error instanceof subscription.Refusal;
      status.textContent = isOurs ? error.message : "This browser could not reach its push service. Try again later.";
    }
    box.ariaBusy = null;
    // The offer stays where it is, to show the answer.
    if (!button.dataset.done) showAbility();
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest("[data-push-action]");
    if (button) act(button, button.closest("[data-push-box]"));
  });

  // An installed app has no button for reloading, and is resumed where it was left.
  let hiddenAt = Date.now();
  document.addEventListener("visibilitychange", () => {
    const isStale = isInstalled && location.pathname === "/" && Date.now() - hiddenAt > STALE_AFTER_MS;
    if (document.hidden) hiddenAt = Date.now();
    else if (isStale) location.reload();
  });

  showAbility();
  navigator.setAppBadge?.(Number(waiting)).catch(() => {});
  if (!("serviceWorker" in navigator)) return;
  register()
    .then(async (registration) => {
      if (!canPush) return;
      document.addEventListener("visibilitychange", () => closeNotificationsOfThisPage(registration));
      await closeNotificationsOfThisPage(registration);
      await subscription.reconcile(registration, device);
    })
    // The site works without any of this, and the next page tries again.
    .catch((error) => console.warn(error));
})();
