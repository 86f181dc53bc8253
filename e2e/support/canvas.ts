import { expect, type Page } from '@playwright/test';

interface Point {
  x: number;
  y: number;
}

type Surface = HTMLElement & { locateNode?(name: string): Point | null };

export function networkCanvas(page: Page) {
  return page.getByRole('application', { name: 'Network', exact: true });
}

/** Where a node is in the page, by id or alias, once the network is drawn and laid out. */
export async function nodePoint(page: Page, name: string): Promise<Point> {
  const canvas = networkCanvas(page);
  // The canvas is replaced when a new network arrives.
  await expect(() => canvas.scrollIntoViewIfNeeded()).toPass();
  await expect(page.getByText('Laying out…')).toBeHidden({ timeout: 100_000 });
  await expect(canvas.locator('[data-drawn=true]')).toBeAttached();
  const locate = () =>
    canvas.evaluate((surface: Surface, wanted) => {
      const point = surface.locateNode?.(wanted);
      const { left, top } = surface.getBoundingClientRect();
      return point && { x: left + point.x, y: top + point.y };
    }, name);
  await expect.poll(locate, { message: `a node named ${name}` }).toBeTruthy();
  return (await locate()) as Point;
}

export async function clickNode(page: Page, name: string): Promise<void> {
  const { x, y } = await nodePoint(page, name);
  await page.mouse.click(x, y);
}

export async function dragBetween(page: Page, from: Point, to: Point): Promise<void> {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
}

/** The colour on the screen at a point of the page, as #rrggbb. */
export async function colourAt(page: Page, { x, y }: Point): Promise<string> {
  const clip = { x: Math.floor(x), y: Math.floor(y), width: 1, height: 1 };
  const png = await page.screenshot({ clip });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext(
        '2d',
      ) as OffscreenCanvasRenderingContext2D;
      context.drawImage(await createImageBitmap(new Blob([Uint8Array.from(bytes)])), 0, 0);
      const [red, green, blue] = context.getImageData(0, 0, 1, 1).data;
      return `#${((red << 16) | (green << 8) | blue).toString(16).padStart(6, '0')}`;
    },
    [...png],
  );
}

/** A list that grows by each text painted from the next page load on. */
export async function textOnCanvases(page: Page, which: 'shown' | 'exported'): Promise<string[]> {
  const written: string[] = [];
  await page.exposeFunction('noteText', (text: string) => written.push(text));
  await page.addInitScript((isShown) => {
    const { prototype } = CanvasRenderingContext2D;
    prototype.fillText = new Proxy(prototype.fillText, {
      apply(fill, context, given) {
        if (context.canvas.isConnected === isShown) window.noteText(given[0]);
        return Reflect.apply(fill, context, given);
      },
    });
  }, which === 'shown');
  return written;
}
