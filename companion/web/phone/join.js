// While the referee has yet to answer, the server says 202. A failed try, as in a restart, is simply made again.
async function wait() {
  const reply = await fetch(location.href, { redirect: "manual" }).catch(() => null);
  if (reply && reply.status !== 202) location.reload();
  else setTimeout(wait, 1000);
}
if (document.getElementById("waiting")) setTimeout(wait, 1000);
