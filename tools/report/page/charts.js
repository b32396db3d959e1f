'use strict';
// The report's charts. Each function returns a configuration for Chart.js.

const {report, tables} = JSON.parse(document.getElementById('data').textContent);

const tierColours = new Map([['standard', '#1160b8'], ['fast', '#e8710a'], ['strict', '#12855a']]);
// For everything else, so unlike the tiers'.
const colours = ['#39434f', '#c22f6e', '#79b4bd', '#7a52c7', '#a3a847', '#8c6239', '#e39ab8', '#b9a3e8',
  '#d4b106', '#8793a3', '#7a1f2b', '#8fd19e', '#d9b38c', '#d63ce0'];
const rivalMarks = ['rect', 'triangle', 'rectRot'];
const grey = '#98a2b0';

const label = kernel => `${kernel.library} ${kernel.tier}`.trim();
const nanoseconds = kernel => kernel.times.find(time => time.size === report.summary_size).ns;
const sizeName = size =>
  size >= 2 ** 20 ? `${short(size / 2 ** 20)}M` : size >= 1024 ? `${short(size / 1024)}K` : short(size);

// Of kernels for one function; undefined if all are ogee's.
const fastestRival = kernels => kernels.filter(k => !k.tier).sort((a, b) => nanoseconds(a) - nanoseconds(b))[0];

// A kernel looks the same in every chart. ogee's are bolder, and on top.
function series(kernel, data, options) {
  const rival = Math.max(report.rivals.findIndex(({name}) => name === kernel.library), 0);
  const [colour, look] = kernel.tier
    ? [tierColours.get(kernel.tier) ?? grey, {borderWidth: 2.5, pointStyle: 'circle', order: 0}]
    : [colours[rival % colours.length], {pointStyle: rivalMarks[rival % rivalMarks.length], order: 1}];
  return line(label(kernel), colour, data, {...look, ...options});
}

// ---- Shapes

function points(curve, values) {
  const step = (curve.to - curve.from) / (values.length - 1);
  return values.map((y, i) => ({x: curve.from + i * step, y: Number.isFinite(y) ? y : NaN}));
}

function curvesChart(curve, named, upTo = curve.to) {
  const datasets = named.map(([name, values], i) => line(name, colours[i % colours.length],
    points(curve, values).filter(({x}) => x <= upTo), {borderWidth: 2}));
  return plot(datasets, axis('x', {min: curve.from, max: upTo}), axis('', {title: {display: false}}));
}

// ---- Errors

// A logarithmic axis has no place for 0 or infinity, so errors stop at these.
const [leastUlps, mostUlps] = [0.1, 1e7];
const onUlpAxis = ulps => Math.min(Math.max(Number(ulps), leastUlps), mostUlps);

function ulpAxis(datasets, side) {
  const worst = Math.max(...datasets.flatMap(({data}) => data.map(point => point[side] || 0)));
  const name = ulps => ulps <= leastUlps ? '≤ 0.1' : ulps >= mostUlps ? '≥ 10M' :
    ulps.toLocaleString('en', {notation: 'compact', maximumSignificantDigits: 3});
  const values = worst > 20 ? [0.1, 1, 10, 100, 1e3, 1e4, 1e5, 1e6, 1e7] : [0.1, 0.2, 0.5, 1, 2, 5, 10, 20];
  return axis('worst error, ULP',
    {type: 'logarithmic', min: leastUlps / 1.4, max: Math.max(worst * 2, 2), values, name});
}

// x is drawn through asinh, which is even near 0 and reaches the far tails.
function errorChart(func, kernels) {
  const places = func.bins.map(Math.asinh);
  const datasets = kernels.map(kernel => series(kernel,
    kernel.error.profile.map((ulps, i) => ({x: (places[i] + places[i + 1]) / 2, y: onUlpAxis(ulps)})),
    {pointStyle: 'line'}));
  const ticks = func.bins.at(-1) > 1 ? [0, 1, 3, 10, 100] : [0, 0.5, 1];
  const values = [...new Set(ticks.flatMap(x => [-x, x]))].sort((a, b) => a - b).map(Math.asinh);
  const x = axis('x', {min: places[0], max: places.at(-1), values, name: place => short(Math.sinh(place))});
  x.ticks.autoSkip = false;
  return plot(datasets, x, ulpAxis(datasets, 'y'));
}

// ---- Speed

const heights = datasets => datasets.flatMap(({data}) => data.map(point => point.y));

// The slowest calls may run off the bottom, so that the quick ones can be told apart.
function speedAxis(datasets) {
  const floor = Math.max(...heights(datasets)) / 500;
  return logAxis('elements a nanosecond', heights(datasets).map(speed => Math.max(speed, floor)));
}

function throughputChart(kernels, copy) {
  const sizes = [...new Set(kernels.flatMap(({times}) => times.map(time => time.size)))].sort((a, b) => a - b);
  const speeds = times => times.filter(({size}) => sizes.includes(size)).map(({size, ns}) => ({x: size, y: 1 / ns}));
  const datasets = kernels.map(kernel => series(kernel, speeds(kernel.times), {pointRadius: 2.5}));
  if (copy) datasets.push(line('plain copy', '#1c2530', speeds(copy.times), {borderDash: [4, 4], order: 2}));
  const x = axis('elements in a call',
    {type: 'logarithmic', min: sizes[0] / 1.3, max: sizes.at(-1) * 1.3, values: sizes, name: sizeName});
  return plot(datasets, x, speedAxis(datasets));
}

function tradeChart(kernels) {
  // Tiers that coincide show as rings.
  const datasets = kernels.map((kernel, i) => series(kernel,
    [{x: onUlpAxis(kernel.error.ulps.value), y: 1 / nanoseconds(kernel)}], {pointRadius: kernel.tier ? 4 + 2 * i : 4}));
  return plot(datasets, ulpAxis(datasets, 'x'), logAxis('elements a nanosecond', heights(datasets)));
}

// contests holds, for each function, its kernels. These are the tiers and then the fastest rival, as series.
function standings(contests) {
  const tiers = [...new Set(contests.flat().map(kernel => kernel.tier))].filter(Boolean);
  return [
    ...tiers.map(tier => ({
      name: `ogee ${tier}`, colour: tierColours.get(tier) ?? grey,
      entries: contests.map(kernels => kernels.find(kernel => kernel.tier === tier)),
    })),
    {name: 'fastest rival', colour: grey, entries: contests.map(fastestRival)},
  ];
}

function overallTradeChart(contests) {
  const point = (kernel, i) => kernel ? [{
    x: onUlpAxis(kernel.error.ulps.value), y: nanoseconds(fastestRival(contests[i])) / nanoseconds(kernel),
    tip: `${kernel.function}, ${label(kernel)}`,
  }] : [];
  const datasets = standings(contests).map(({name, colour, entries}) => line(name, `${colour}c0`,
    entries.flatMap(point),
    {showLine: false, pointRadius: name === 'ogee fast' ? 5.5 : 4, pointStyle: 'circle', borderWidth: 0}));
  return plot(datasets, ulpAxis(datasets, 'x'),
    logAxis('speed-up on the fastest rival', heights(datasets), {name: ratio => `${short(ratio)}x`}));
}

function barChart(contests) {
  const datasets = standings(contests).map(({name, colour, entries}) => ({
    label: name, pointStyle: 'rect', backgroundColor: colour, barPercentage: 1,
    data: entries.map(kernel => kernel ? 1 / nanoseconds(kernel) : NaN),
  }));
  return {
    type: 'bar',
    data: {labels: contests.map(kernels => kernels[0].function), datasets},
    options: {
      scales: {x: {grid: {display: false}, ticks: {autoSkip: false}}, y: axis('elements a nanosecond')},
    },
  };
}
