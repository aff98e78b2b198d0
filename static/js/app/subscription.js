// This browser's push subscription, and the site's record of it. Pages and the service worker both use it.
"use strict";

self.subscription = (() => {
  // Its message is for the player.
  class Refusal extends Error {}

  async function call(path, options) {
    const answer = await fetch(`/push/${path}`, options).catch(() => null);
    const body = await answer?.json().catch(() => null);
    if (answer?.ok && body) return body;
    throw new Refusal(body?.error ?? "The site did not answer. Check your connection, and try again.");
  }

  async function post(path, fields = {}) {
    const { token } = await call("");
    return call(path, { method: "POST", body: new URLSearchParams({ csrfmiddlewaretoken: token, ...fields }) });
  }

  async function digest({ endpoint }) {
    const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", new TextEncoder().encode(endpoint)));
    return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
  }

  async function create({ pushManager }) {
    const { key } = await call("");
    const bytes = Uint8Array.from(atob(key.replaceAll("-", "+").replaceAll("_", "/")), (char) => char.charCodeAt(0));
    return pushManager.subscribe({ userVisibleOnly: true, applicationServerKey: bytes });
  }

  const report = (made, more) => post("subscribe/", { endpoint: made.endpoint, ...made.toJSON().keys, ...more });

  async function drop(registration) {
    await (await registration.pushManager.getSubscription())?.unsubscribe();
    for (const shown of await registration.getNotifications()) shown.close();
  }

  return {
    Refusal,
    decline: () => post("decline/"),
    knownDevice: async () => (await call("")).device,

    // Always a new one, since the browser may not know that its old one is dead.
    async start(registration) {
      await drop(registration);
      await report(await create(registration));
    },

    async stop(registration) {
      await post("unsubscribe/");
      await drop(registration);
    },

    // `device` is the digest of the subscription that the site has for this sign-in, or empty.
    async reconcile(registration, device) {
      const held = await registration.pushManager.getSubscription();
      if (!device) {
        // Whoever made it is no longer signed in here, unless another tab has only just made it.
        const { device: latest } = held ? await call("").catch(() => ({})) : {};
        if (!latest) await drop(registration);
      } else if (held ? (await digest(held)) !== device : Notification.permission === "granted") {
        await report(held ?? (await create(registration)), { renewal: "1" });
      }
    },
  };
})();
