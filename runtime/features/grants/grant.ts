import { Failure } from '../../base/failure.ts';
import { memoizeByKey } from '../../base/memoize.ts';
import type { Site } from '../../base/site.ts';
import type { Fields, Value } from '../../values/value.ts';
import type { Context } from '../../core/context.ts';
import type { Variables } from '../../core/environment.ts';
import { OptionReader } from '../options.ts';
import type { PermissionChecker, SpawnRequest } from '../../core/permission-checker.ts';
import { getExecPermission } from './commands.ts';
import { decodePolicy } from './decode.ts';
import { findGrantingRegion, type FileOperation } from './files.ts';
import { resolveLinks } from './links.ts';
import { intersectPolicies, hasRestrictions, type Policy } from './policy.ts';
import { RegionSet } from './regions.ts';
import { wrapInSandbox } from './sandbox/bubblewrap.ts';

/** Variables that make the dynamic loader or the C library load arbitrary code. */
const LOADER_VARIABLE = /^(LD_|DYLD_|GCONV_PATH$)/;

const removeLoaderVariables = /* @__PURE__ */ memoizeByKey((environment: Variables) => {
  const safeEntries = Object.entries(environment).filter(([name]) => !LOADER_VARIABLE.test(name));
  return Object.setPrototypeOf(Object.fromEntries(safeEntries), null) as Variables;
});

class Grant implements PermissionChecker {
  constructor(readonly policy: Policy) {}

  checkRead(cx: Context, path: string, at: Site): void {
    this.checkFile(cx, 'read', path, at);
  }

  checkWrite(cx: Context, path: string, at: Site): void {
    this.checkFile(cx, 'write', path, at);
  }

  mayRead(path: string): boolean {
    const { files } = this.policy;
    return !files || findGrantingRegion(files, 'read', resolveLinks(path)) !== undefined;
  }

  checkChangeDirectory(at: Site): void {
    if (!this.policy.changeDirectory)
      throw new Failure('the grant does not allow `cd`', at, {
        hint: 'add `chdir: true` to its `shell` map',
      });
  }

  checkNetwork(cx: Context, address: string, at: Site): void {
    const { network } = this.policy;
    this.recordCheck(cx, { resource: 'net', decision: network ? 'allowed' : 'denied', address }, at);
    if (!network) throw new Failure(`the grant does not allow connecting to ${address}`, at);
  }

  checkJavaScript(cx: Context, specifier: string, at: Site): void {
    const isDenied = hasRestrictions(this.policy);
    const decision = isDenied ? 'denied' : 'allowed';
    this.recordCheck(cx, { resource: 'javascript', decision, module: specifier }, at);
    if (!isDenied) return;
    throw new Failure(`the grant does not allow running JavaScript ('${specifier}')`, at, {
      hint: 'JavaScript cannot be confined, so it runs only where no grant restricts anything',
    });
  }

  authorizeCommand(cx: Context, name: string, file: string | undefined, at: Site): void {
    const { commands } = this.policy;
    if (commands.length === 0 || getExecPermission(commands, name, file) !== 'deny') return;
    this.recordCheck(cx, { resource: 'exec', decision: 'denied', name }, at);
    const location = file ?? 'PATH has no such program';
    throw new Failure(`the grant does not allow running '${name}' (${location})`, at, {
      hint: 'a command runs only if the `exec` map of every enclosing grant allows it or its directory',
    });
  }

  authorizeSpawn(cx: Context, name: string, spawnRequest: SpawnRequest, at: Site): SpawnRequest {
    if (!hasRestrictions(this.policy)) return spawnRequest;
    const { commands, files, network } = this.policy;
    if (commands.length > 0) this.checkCall(cx, name, spawnRequest, at);
    const authorized = {
      ...spawnRequest,
      environment: removeLoaderVariables(spawnRequest.environment),
    };
    return files || !network ? wrapInSandbox(cx, name, authorized, this.policy, at) : authorized;
  }

  /** Records in the audit log the directories that are both writable and executable (a confused-deputy risk). */
  auditWritableExecutables(cx: Context, at: Site): void {
    const { commands, files, audited } = this.policy;
    if (!audited || !files || commands.length === 0) return;
    const exposed = commands
      .map(
        ({ directories }) =>
          new RegionSet(directories.all.filter(({ permission }) => permission === 'allow')),
      )
      .reduce((writable: RegionSet, runnable) => writable.intersect(runnable), files.write);
    const prefixes = [...new Set(exposed.all.map(({ realPath }) => realPath))];
    if (prefixes.length > 0) this.recordCheck(cx, { resource: 'deputy', decision: 'flagged', prefixes }, at);
  }

  private checkCall(cx: Context, name: string, { file, argv }: SpawnRequest, at: Site): void {
    const permission = getExecPermission(this.policy.commands, name, file);
    const subcommands = typeof permission === 'string' ? [] : permission;
    const args = argv.slice(1);
    const [first] = args;
    const allowed = permission === 'allow' || (first !== undefined && subcommands.includes(first));
    const decision = allowed ? 'allowed' : 'denied';
    this.recordCheck(
      cx,
      { resource: 'exec', decision, name, args, ...(file !== name && { resolved: file }) },
      at,
    );
    if (allowed) return;
    const call = first === undefined ? `'${name}' without a subcommand` : `'${name} ${first}'`;
    throw new Failure(`the grant does not allow running ${call}`, at, {
      hint: `allowed as its first argument: ${subcommands.join(', ') || 'nothing'}`,
    });
  }

  private checkFile(cx: Context, operation: FileOperation, path: string, at: Site): void {
    const { files } = this.policy;
    if (!files) return;
    const realPath = resolveLinks(path);
    if (realPath === '/dev/null') return;
    const region = findGrantingRegion(files, operation, realPath);
    const outcome: Fields = region ? { decision: 'allowed', granted: region.path } : { decision: 'denied' };
    this.recordCheck(cx, { resource: 'fs', op: operation, path, ...outcome }, at);
    if (region) return;
    throw new Failure(
      `the grant does not allow ${operation === 'read' ? 'reading' : 'writing'} ${realPath || path}`,
      at,
    );
  }

  private recordCheck(cx: Context, fields: Fields, at: Site): void {
    if (this.policy.audited) cx.auditRecorder?.observeCheck(cx, fields, at);
  }
}

/** Returns the intersection of `outer` and the capability map `capabilities`. */
export function narrowPermissions(
  cx: Context,
  outer: PermissionChecker | undefined,
  capabilities: OptionReader,
): Grant {
  const policy = decodePolicy(cx, capabilities);
  return new Grant(outer instanceof Grant ? intersectPolicies(outer.policy, policy) : policy);
}

/** Returns the context for the body of a `grant`. */
export function enterGrant(cx: Context, capabilities: Value, at: Site): Context {
  const permissions = narrowPermissions(cx, cx.permissions, new OptionReader(capabilities, 'grant', at));
  permissions.auditWritableExecutables(cx, at);
  return cx.with({ permissions, shell: { ...cx.shell } });
}
