FILES = {
    "tsconfig.json": """\
{ "compilerOptions": { "paths": { "@/*": ["./src/*"] } } }
""",
    "src/money.ts": """\
export enum Coin {
  Cent,
  Euro,
}
export interface Price {
  cents: number;
  coin: Coin;
}
export function rounded(value: number, places?: number) {
  return value + (places ?? 0);
}
export const trimmed = rounded;
export default function format(price: Price) {
  return String(price.cents);
}
""",
    "src/stock.ts": """\
export class Shelf {
  constructor(public width: number) {}
  fill(count: number) {
    return count * this.width;
  }
  label() {
    return "shelf";
  }
}
export class Crate {
  weight = 0;
  label(prefix: string) {
    return prefix;
  }
}
export class Tall extends Shelf {
  top() {
    return this.fill(1);
  }
}
export const main = new Shelf(2);
""",
    "src/index.ts": """\
export * from "./money";
export * as shelves from "./stock";
export { Cart as Basket } from "./cart";
export { default as show } from "./money";
""",
    "src/cart.ts": """\
import print, { Coin, type Price, trimmed } from "./money";
import { main, Tall } from "@/stock";

export class Cart extends Tall {
  private spare = new Tall(1);
  constructor(public owner: string) {
    super(4);
  }
  total(price: Price) {
    return trimmed(price.cents, 1) + print(price);
  }
  sign() {
    return this.label() + this.spare.label();
  }
}
export function restock() {
  return main.fill(Coin.Euro);
}
""",
    "app/main.ts": """\
import { Basket, rounded, shelves, show } from "../src";
import * as shop from "@/index";

export function buy() {
  const basket = new Basket("me");
  return basket.top() + show({ cents: 1, coin: shop.Coin.Cent });
}
export function count() {
  return new shelves.Shelf(1).width + rounded(1);
}
export function tidy() {
  class Big extends shelves.Crate {
    name() {
      return this.label("big");
    }
  }
  return new Big().weight;
}
""",
    "tools/sums.cjs": """\
function add(a, b) {
  return a + b;
}
module.exports = { add, zero: () => 0 };
""",
    "tools/run.cjs": """\
const { add } = require("./sums.cjs");

function go() {
  const sums = require("./sums.cjs");
  return add(1, sums.zero());
}
go();
""",
}
