/** Shares what is made for a key for as long as something else holds it, and keeps nothing alive itself. */
export class WeakValues<T extends object> {
  private readonly held = new Map<string, WeakRef<T>>();
  private readonly registry = new FinalizationRegistry<string>((key) => {
    if (!this.held.get(key)?.deref()) this.held.delete(key);
  });

  get(key: string): T | undefined {
    return this.held.get(key)?.deref();
  }

  set(key: string, value: T): T {
    this.held.set(key, new WeakRef(value));
    this.registry.register(value, key);
    return value;
  }
}
