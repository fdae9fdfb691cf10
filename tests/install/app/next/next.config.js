export default { serverExternalPackages: ['viscritic'] };
