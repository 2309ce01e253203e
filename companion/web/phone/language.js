// Changes an open page's language. A reload would lose a half-made answer, full screen, and leave to make a sound.
// The TV loads this too, so it is written for browsers as old as Chromium 69.

// The server remembers it in a cookie, which a new socket carries. This gives whether that worked.
const keepLanguage = (tag) => fetch("/language", { method: "POST", body: tag }).then((reply) => reply.ok, () => false);

// The socket draws the scene. The rest is taken from a fresh copy of the page: its script's messages, and these elements.
async function takeOnLanguage(selectors) {
  const html = await fetch(location.href).then((reply) => reply.ok && reply.text()).catch(() => null);
  if (!html) return;
  const page = new DOMParser().parseFromString(html, "text/html"), handed = one("#translations", page);
  translations = handed ? JSON.parse(handed.textContent) : {};
  document.documentElement.lang = page.documentElement.lang;
  for (const selector of ["title", ...selectors]) mendChildren(one(selector), one(selector, page));
}

// A socket's first frame names its language, which may have been changed here or in another tab.
const isInAnotherLanguage = ({ language }) => language && language !== document.documentElement.lang;
