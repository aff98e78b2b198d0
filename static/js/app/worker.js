// The service worker. It shows pushes, and an offline page when the site cannot be reached.
// It caches that page and its two files, and nothing else. `SITE` comes from notifications/push/installing.py.
"use strict";

async function install() {
  const requests = [SITE.offlinePage, ...SITE.offlineFiles].map(
    (path) => new Request(path, { credentials: "omit", cache: "reload" }),
  );
  await (await caches.open(SITE.cache)).addAll(requests);
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== SITE.cache) await caches.delete(name);
  // A page is then asked for while the worker starts, and not after.
  await registration.navigationPreload?.enable();
  await clients.claim();
}

async function fetchOr(event, cachedPath) {
  try {
    return (await event.preloadResponse) ?? (await fetch(event.request));
  } catch {
    return (await caches.match(cachedPath)) ?? Response.error();
  }
}

async function show({ title, body, path, tag, waiting }) {
  // Safari does not replace by tag.
  for (const earlier of tag ? await registration.getNotifications({ tag }) : []) earlier.close();
  const icons = { icon: SITE.icon, badge: SITE.statusBarIcon };
  await registration.showNotification(title, { body, tag, renotify: Boolean(tag), data: { path }, ...icons });
  if (Number.isInteger(waiting)) await navigator.setAppBadge?.(waiting).catch(() => {});
}

async function openPage(path) {
  const target = new URL(path, location.origin);
  const url = target.origin === location.origin ? target : new URL(location.origin);
  const windows = await clients.matchAll({ type: "window" });
  const chosen = windows.find((one) => new URL(one.url).pathname === url.pathname) ?? windows[0];
  // Loaded afresh even if it is there already, since a phone may have frozen it days ago.
  const [, arrival] = await Promise.allSettled([chosen?.focus(), chosen?.navigate(url.href)]);
  if (!arrival.value) await clients.openWindow(url.href);
}

addEventListener("install", (event) => {
  // Where the browser can, polls and orders go straight to the site without waking the worker.
  event.addRoutes?.({ condition: { requestMode: "cors" }, source: "network" })?.catch(() => {});
  event.waitUntil(install());
});
addEventListener("activate", (event) => event.waitUntil(activate()));

addEventListener("fetch", (event) => {
  const { method, mode, url } = event.request;
  const { pathname } = new URL(url);
  if (method !== "GET") return;
  if (mode === "navigate") event.respondWith(fetchOr(event, SITE.offlinePage));
  else if (SITE.offlineFiles.includes(pathname)) event.respondWith(fetchOr(event, pathname));
});

// Every push must show something, or the browser ends the subscription.
addEventListener("push", (event) => {
  let message = { title: "Rally Post", body: "There is news of your games.", path: "/" };
  try {
    message = { ...message, ...event.data.json() };
  } catch {
    // The words above stand in for a push that is empty or unreadable.
  }
  event.waitUntil(show(message));
});

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(openPage(event.notification.data.path));
});

addEventListener("pushsubscriptionchange", (event) => {
  event.waitUntil(subscription.knownDevice().then((device) => subscription.reconcile(registration, device)));
});
