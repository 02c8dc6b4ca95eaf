import type { Product } from './product';

/** Every `products/name.ts` is a product. They are in the order of their files' names. */
export const PRODUCTS: readonly Product[] = Object.entries(
  import.meta.glob<Product>('./products/*.ts', { eager: true, import: 'default' }),
)
  .sort(([a], [b]) => (a < b ? -1 : 1))
  .map(([, product]) => product);

/** One sort of fact, from all the products that have it. */
export function facts<Row>(of: (product: Product) => Row | readonly Row[] | undefined): Row[] {
  return PRODUCTS.flatMap((product) => of(product) ?? []);
}
