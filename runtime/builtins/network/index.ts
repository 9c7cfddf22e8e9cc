export * from './http-get.ts';
export * from './http-request.ts';
export * from './ports.ts';
