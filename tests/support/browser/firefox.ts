import { mkdirSync } from 'node:fs';
import puppeteer, { type Page } from 'puppeteer-core';
import { findBrowser } from './find-browser';

/** Runs `work` on the page at `url` in real Firefox, which saves downloads to the new folder `downloads`. */
export async function inFirefox(url: string, downloads: string, work: (page: Page) => Promise<void>) {
  mkdirSync(downloads);
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: findBrowser('firefox'),
    extraPrefsFirefox: { 'browser.download.folderList': 2, 'browser.download.dir': downloads },
  });
  try {
    const page = await browser.newPage();
    await page.setViewport({ width: 1280, height: 800 });
    await page.goto(url);
    await work(page);
  } finally {
    await browser.close();
  }
}

/** For polling: the text of the first element that matches. */
export const textIn = (page: Page, selector: string) => () =>
  page.evaluate((wanted) => document.querySelector(wanted)?.textContent ?? '', selector);
