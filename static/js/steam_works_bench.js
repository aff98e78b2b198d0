// A sketch on the bench is not stored, so a poll that draws the table again must bring it along.

document.addEventListener("htmx:configRequest", ({ detail }) => {
  const bench = document.querySelector(".w-bench");
  if (bench && detail.verb === "get" && detail.target.id === "table") detail.parameters.sketch ??= bench.dataset.sketch;
});
