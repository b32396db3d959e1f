'use strict';
// Lays the report out for the chosen back end and type.

const byId = id => document.getElementById(id);
const sections = () => [...document.querySelectorAll('section:not([hidden])')];
const functionId = name => `f-${name}`;
const findFunction = name => report.functions.find(func => func.name === name);

function fill(id, ...children) {
  byId(id).lastChild.replaceChildren(...children.filter(Boolean));
  byId(id).hidden = !children.some(Boolean);
}

function table({head, rows}, {caption = '', link} = {}) {
  const cell = (text, column) => element('td',
    {className: text.includes('FAIL') ? 'fail' : /^0\.\d+x$/.test(text) ? 'behind' : ''},
    link && column === 0 ? element('a', {href: `#${link(text)}`}, text) : text);
  return element('div', {className: 'scroll', tabIndex: 0}, element('table', {},
    element('caption', {hidden: !caption}, caption),
    element('thead', {}, element('tr', {}, ...head.map(text => element('th', {}, text)))),
    element('tbody', {}, ...rows.map(row => element('tr', {}, ...row.map(cell))))));
}

function describeInputs({error}) {
  return `${error.swept ? 'Swept: all' : 'Sampled:'} ${error.inputs.toLocaleString('en')} inputs`;
}

function functionSection(func, kernels, view) {
  const {curve} = func;
  const copy = report.copies.find(({backend, type}) => backend === view.backend && type === view.type);
  const profiled = kernels.filter(({error}) => error.profile.length);
  const judged = kernels.filter(({error}) => error.inputs);
  const place = view.summary.title;
  return element('section', {id: functionId(func.name)},
    element('h2', {}, func.name),
    element('p', {}, element('code', {}, func.formula), func.parameters && ` with ${func.parameters}`),
    figures(
      curve.value.length && figure('The function and its derivative', 'From the reference.',
        () => curvesChart(curve, [['f(x)', curve.value], ['f′(x)', curve.slope]])),
      profiled.length && figure('Error against x', `${place}. ${describeInputs(profiled[0])}. Lower is better.`,
        () => errorChart(func, profiled)),
      figure('Throughput against size', `${place}. Higher is better.`, () => throughputChart(kernels, copy)),
      judged.length && figure('Speed against error',
        `${place}, ${sizeName(report.summary_size)} elements. Top left is best.`, () => tradeChart(judged))),
    table(view.functions[func.name]));
}

function glance(contests, view) {
  const core = contests.filter(kernels => findFunction(kernels[0].function).core)
    .map(kernels => kernels.filter(({tier}) => tier !== 'strict'));  // it has other rivals
  const gelu = core.flat().filter(kernel => kernel.function === 'gelu' && kernel.error.profile.length);
  const accurate = gelu.filter(kernel => kernel.tier === 'standard' || !kernel.tier);
  return core.flat().some(({tier}) => tier) && figures(
    figure('Speed, beside the fastest rival for each function',
      `${view.summary.title}, ${sizeName(report.summary_size)} elements, one thread. Higher is better.`,
      () => barChart(core)),
    accurate.some(({tier}) => tier) && figure('GELU’s error: ogee’s standard tier, and the rivals',
      `${describeInputs(accurate[0])}. Lower is better.`,
      () => errorChart(findFunction('gelu'), accurate)));
}

function shapes() {
  const overlay = (title, remark, functions, {values = func => func.curve.value, upTo} = {}) =>
    functions.length > 1 && figure(title, remark,
      () => curvesChart(functions[0].curve, functions.map(func => [func.name, values(func)]), upTo));
  const rising = (low, high) => report.functions.filter(({curve}) =>
    String(curve.limits) === String([low, high]) && curve.value.every(y => y >= low && y <= high));
  const forms = findFunction('gelu') ? ['gelu', 'gelu_tanh', 'gelu_sigmoid'].map(findFunction).filter(Boolean) : [];
  const usual = 'At the usual parameters. Click a name to hide its curve.';
  const charts = figures(
    overlay('S-curves from −1 to 1', usual, rising(-1, 1)),
    overlay('S-curves from 0 to 1', usual, rising(0, 1)),
    overlay('The forms of GELU, around their dip', 'A model needs the one that it was trained with.', forms,
      {upTo: 0.5}),
    overlay('Each form of GELU, less gelu', 'Hide gelu_sigmoid to see gelu_tanh more closely.', forms,
      {values: func => func.curve.value.map((y, i) => y - forms[0].curve.value[i])}));
  return charts.hasChildNodes() && charts;
}

function show() {
  const onBackend = tables.views.filter(({backend}) => backend === byId('backend').value);
  const view = onBackend.find(({type}) => type === byId('type').value) ?? onBackend[0];
  byId('type').replaceChildren(...onBackend.map(({type}) => new Option(type, type, false, type === view.type)));

  const kernels = report.kernels.filter(({backend, type}) => backend === view.backend && type === view.type);
  const lineUps = report.functions.map(({name}) => kernels.filter(kernel => kernel.function === name))
    .filter(lineUp => lineUp.length);
  const contests = lineUps.filter(fastestRival);

  forgetFigures();
  fill('glance', glance(contests, view));
  fill('all',
    table(view.summary, {caption: view.summary.title, link: functionId}),
    contests.length && figure('Speed against error',
      `${view.summary.title}: a point for each tier of each function that has a rival. Top left is best.`,
      () => overallTradeChart(contests)),
    element('p', {}, note('In formulas, s(x) is 1 / (1 + e^-x), and Phi is the standard normal CDF. ' +
      'Where lines coincide, the standard tier’s is on top; click a name in a legend to hide its line.')));
  fill('shapes', shapes());
  byId('functions').replaceChildren(
    ...lineUps.map(lineUp => functionSection(findFunction(lineUp[0].function), lineUp, view)));
  byId('jump').replaceChildren(byId('jump').firstChild,
    ...sections().map(({id, firstChild}) => new Option(firstChild.textContent, id)));
}

// Keeps the section that is being read where it is.
function showInPlace() {
  const reading = sections().find(section => section.getBoundingClientRect().bottom > 100);
  const top = reading?.getBoundingClientRect().top;
  show();
  if (byId(reading?.id)) scrollBy(0, byId(reading.id).getBoundingClientRect().top - top);
}

byId('machine').append(
  ...tables.machine.rows.flatMap(([name, value]) => [element('dt', {}, name), element('dd', {}, value)]));
fill('summary', table(tables.overview), ...tables.notes.map(text => element('p', {}, note(text))));
byId('backend').append(...[...new Set(tables.views.map(view => view.backend))].map(name => new Option(name, name)));
byId('backend').onchange = byId('type').onchange = showInPlace;
byId('jump').onchange = ({target}) => {
  byId(target.value)?.scrollIntoView();
  target.value = '';
};
document.body.classList.toggle('picture', location.hash === '#picture');
show();
