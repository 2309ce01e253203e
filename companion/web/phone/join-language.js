// A page before a seat is loaded again in the language that is picked, with whatever has been typed into it.
const languageSheet = one("#languages"), fields = all("input:not([type=hidden])");
const idOf = (field) => (field.type === "radio" ? field.className : field.id);

one(".globe").onclick = () => languageSheet.showModal();
languageSheet.onclick = async ({ target }) => {
  const tag = target.closest("button")?.dataset.language;
  // The second half of a double tap lands on the backdrop.
  if (target.matches(".link") || (target === languageSheet && !isSettling())) languageSheet.close();
  if (tag === undefined) return;
  if (!(await keepLanguage(tag))) return (one(".fault", languageSheet).hidden = false);
  // Storage can be switched off or full. The name is then typed again.
  try {
    sessionStorage.typed = JSON.stringify(fields.map((field) => [idOf(field), field.value, field.checked]));
  } catch {}
  // A reload would send a refused form again.
  location.replace(location.pathname + location.search);
};

try {
  for (const [id, value, checked] of JSON.parse(sessionStorage.typed)) Object.assign(fields.find((field) => idOf(field) === id) ?? {}, { value, checked });
  sessionStorage.removeItem("typed");
} catch {}
